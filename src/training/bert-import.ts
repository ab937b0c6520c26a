// A published BERT or RoBERTa model, under our parameter names.
import merge from 'lodash-es/merge.js';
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

/** Its table of positions starts with rows for padding. */
const ROBERTA_UNUSED_POSITIONS = 2;

const LINEAR_LAYERS = {
  query: 'attention.self.query',
  key: 'attention.self.key',
  value: 'attention.self.value',
  output: 'attention.output.dense',
  expand: 'intermediate.dense',
  contract: 'output.dense',
};

function renamed(published: Weights, { layers, positions }: BertConfig, source: string): Weights {
  const canonical = (name: string): string =>
    name
      .replace(/^(ro)?berta?\./, '')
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
    dims: [positions, dims[1]],
    data: data.subarray(-positions * dims[1]).map((value, index) => value + segment[index % dims[1]]),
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
  const isRoberta = published.model_type === 'roberta';
  if (published.model_type !== 'bert' && !isRoberta) {
    throw new InputError(`is "${published.model_type}", and only "bert" and "roberta" are supported`, {
      file: source,
      place: 'model_type',
    });
  }
  const tokenizer = await pretrainedJson<BertConfig['tokenizer']>(source, 'tokenizer.json');
  const config = {
    layers: published.num_hidden_layers,
    heads: published.num_attention_heads,
    feedForwardSize: published.intermediate_size,
    epsilon: published.layer_norm_eps,
    positions: published.max_position_embeddings - (isRoberta ? ROBERTA_UNUSED_POSITIONS : 0),
    pieces: published.vocab_size,
    // Tokens are cut up one by one, and RoBERTa tells the start of a word by the space before it.
    tokenizer: isRoberta ? merge(tokenizer, { pre_tokenizer: { add_prefix_space: true } }) : tokenizer,
  };
  return {
    config,
    width: published.hidden_size,
    weights: renamed(await pretrainedWeights(source), config, source),
  };
}
