import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../../src/core/tensor/random.js';
import { encodeSafetensors } from '../../src/core/tensor/safetensors.js';
import { floats } from '../../src/core/tensor/values.js';

export const WIDTH = 16;

/** One random layer, in the files of a published BERT. */
export function writeToyBert(folder) {
  const save = (path, content) => writeFileSync(join(folder, path), JSON.stringify(content));
  mkdirSync(join(folder, 'bert'));
  const pieces = '[PAD] [UNK] [CLS] [SEP] we they saw fed the cat dog bird near'.split(' ');
  save('bert/config.json', {
    model_type: 'bert',
    hidden_size: WIDTH,
    num_hidden_layers: 1,
    num_attention_heads: 2,
    intermediate_size: WIDTH,
    layer_norm_eps: 1e-12,
    max_position_embeddings: 64,
    vocab_size: pieces.length,
  });
  save('bert/tokenizer.json', {
    added_tokens: [],
    normalizer: null,
    pre_tokenizer: { type: 'BertPreTokenizer' },
    post_processor: { type: 'BertProcessing', cls: ['[CLS]', 2], sep: ['[SEP]', 3] },
    decoder: null,
    model: {
      type: 'WordPiece',
      unk_token: '[UNK]',
      continuing_subword_prefix: '##',
      vocab: Object.fromEntries(pieces.map((piece, id) => [piece, id])),
    },
  });
  const random = seededRandom(1);
  const weights = new Map();
  const add = (name, draw, ...dims) => weights.set(name, { dims, data: floats(...dims).data.map(draw) });
  const drawn = () => random() - 0.5;
  for (const [name, rows] of Object.entries({ word: pieces.length, position: 64, token_type: 2 }))
    add(`embeddings.${name}_embeddings.weight`, drawn, rows, WIDTH);
  const linears = 'attention.self.query attention.self.key attention.self.value attention.output.dense';
  for (const name of [...linears.split(' '), 'intermediate.dense', 'output.dense']) {
    add(`encoder.layer.0.${name}.weight`, drawn, WIDTH, WIDTH);
    add(`encoder.layer.0.${name}.bias`, () => 0, WIDTH);
  }
  for (const name of ['embeddings', 'encoder.layer.0.attention.output', 'encoder.layer.0.output']) {
    add(`${name}.LayerNorm.weight`, () => 1, WIDTH);
    add(`${name}.LayerNorm.bias`, () => 0, WIDTH);
  }
  writeFileSync(join(folder, 'bert/model.safetensors'), encodeSafetensors(weights));
  return join(folder, 'bert');
}
