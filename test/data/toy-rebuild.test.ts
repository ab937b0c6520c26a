// The package's own plan and recipes, with every corpus, network and run cut down to a toy.
import { expect, test } from '@jest/globals';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeSafetensors } from '../../src/core/tensor/safetensors.js';
import { floats } from '../../src/core/tensor/values.js';
import { loadModel } from '../../src/node/load-model.js';
import { Parser } from '../../src/node/parser.js';
import { readExamples, writeExamples } from '../../src/training/corpora/example-file.js';
import { devScores } from '../../src/training/dev-scores.js';
import { rebuild } from '../../src/training/rebuild.js';
import { seededRandom } from '../../src/core/tensor/random.js';
import { temporaryFolder } from '../support/temporary-folder.js';
import { writeToyTreebank } from '../support/toy-treebank.js';

const WIDTH = 16;
const folder = temporaryFolder();
const readJson = (name) => JSON.parse(readFileSync(join('recipes/rebuild', name), 'utf8'));
const save = (path, content) => writeFileSync(join(folder, path), JSON.stringify(content));

/** One random layer, in the files of a published BERT. */
function writeToyBert() {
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

const TOY_SIZES = {
  width: WIDTH,
  units: WIDTH / 2,
  spanSize: 8,
  labelSize: 16,
  embeddingSize: 8,
  attentionSize: 8,
};

test('the whole plan runs, and each of its three models learns the toy grammar', async () => {
  const bert = writeToyBert();
  const toys = {
    ...TOY_SIZES,
    pretrained: bert,
    wordVectors: bert,
    epochs: 2,
    batchTokens: 100,
    learningRate: 0.02,
  };
  const plan = readJson('plan.json');
  const examples = await readExamples(writeToyTreebank(folder, 'train', 24));
  for (const [name, step] of Object.entries<{ train?: string; share?: number }>(plan)) {
    delete step.share;
    if (step.train) {
      const text = JSON.stringify(readJson(step.train), (key, value) => toys[key] ?? value);
      save(step.train, { ...JSON.parse(text), ...(name === 'teacher' && { epochs: 6 }) });
    }
    if ('import' in step)
      for (const split of ['train', 'dev'])
        await writeExamples(join(folder, name, `${split}.jsonl.gz`), examples);
  }
  save('plan.json', plan);
  await rebuild([], { corpora: folder, out: folder, plan: join(folder, 'plan.json'), threads: 1 });

  const dev = await readExamples(writeToyTreebank(folder, 'dev', 30));
  for (const name of ['default', 'switchboard', 'switchboard-large']) {
    const model = await loadModel(join(folder, name));
    expect((await devScores(model, dev))['chart F1']).toBeGreaterThan(60);
    expect(await new Parser(model).parse('we saw the cat they fed the dog')).not.toEqual([]);
  }
}, 180_000);
