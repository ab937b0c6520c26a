// A published BERT model, under our parameter names.
import { InputError } from '../core/input-error.js';
import type { Values, Weights } from '../core/tensor/values.js';
import { BERT } from '../core/model/bert.js';
import type { BertConfig } from '../core/model/config.js';
import { pretrainedJson, pretrainedWeights, transposed } from '../node/hub.js';

interface PublishedConfig {
  readonly model_type: string;
  readonly hidden_size: number;
  readonly num_hidden_layers: number;
  readonly num_attention_heads: number;
  readonly intermediate_size: number;
  readonly layer_norm_eps: number;
  readonly max_position_embeddings: number;
  readonly vocab_size: number;
}

const LINEAR_LAYERS = {
  query: 'attention.self.query',
  key: 'attention.self.key',
  value: 'attention.self.value',
  output: 'attention.output.dense',
  expand: 'intermediate.dense',
  contract: 'output.dense',
};

function renamed(published: Weights, layers: number, source: string): Weights {
  const canonical = (name: string): string =>
    name
      .replace(/^bert\./, '')
      .replace(/gamma$/, 'weight')
      .replace(/beta$/, 'bias');
  const byName = new Map([...published].map(([name, values]) => [canonical(name), values]));
  const take = (name: string): Values => {
    const values = byName.get(name);
    if (!values) throw new InputError('is missing', { file: source, place: `tensor ${name}` });
    return values;
  };
  const weights: Weights = new Map();
  const copyNorm = (ours: string, theirs: string): void => {
    weights.set(`${BERT}/${ours}/gain`, take(`${theirs}.LayerNorm.weight`));
    weights.set(`${BERT}/${ours}/bias`, take(`${theirs}.LayerNorm.bias`));
  };

  // Every piece is in the first segment, so that segment's vector joins the positions once and for all.
  const { dims, data } = take('embeddings.position_embeddings.weight');
  const segment = take('embeddings.token_type_embeddings.weight').data;
  weights.set(`${BERT}/positions/table`, {
    dims,
    data: data.map((value, index) => value + segment[index % dims[1]]),
  });
  weights.set(`${BERT}/pieces/table`, take('embeddings.word_embeddings.weight'));
  copyNorm('inputNorm', 'embeddings');
  for (let layer = 0; layer < layers; layer++) {
    const prefix = `encoder.layer.${layer}`;
    for (const [ours, theirs] of Object.entries(LINEAR_LAYERS)) {
      weights.set(`${BERT}/${layer}/${ours}/matrix`, transposed(take(`${prefix}.${theirs}.weight`)));
      weights.set(`${BERT}/${layer}/${ours}/bias`, take(`${prefix}.${theirs}.bias`));
    }
    copyNorm(`${layer}/attentionNorm`, `${prefix}.attention.output`);
    copyNorm(`${layer}/outputNorm`, `${prefix}.output`);
  }
  return weights;
}

export interface PretrainedBert {
  readonly config: BertConfig;
  readonly width: number;
  readonly weights: Weights;
}

/** `source` is a name on the hub, or a folder with config.json, tokenizer.json and model.safetensors. */
export async function importBert(source: string): Promise<PretrainedBert> {
  const published = await pretrainedJson<PublishedConfig>(source, 'config.json');
  if (published.model_type !== 'bert') {
    throw new InputError(`is "${published.model_type}", and only "bert" is supported`, {
      file: source,
      place: 'model_type',
    });
  }
  const config = {
    layers: published.num_hidden_layers,
    heads: published.num_attention_heads,
    feedForwardSize: published.intermediate_size,
    epsilon: published.layer_norm_eps,
    positions: published.max_position_embeddings,
    pieces: published.vocab_size,
    tokenizer: await pretrainedJson<BertConfig['tokenizer']>(source, 'tokenizer.json'),
  };
  return {
    config,
    width: published.hidden_size,
    weights: renamed(await pretrainedWeights(source), config.layers, source),
  };
}
