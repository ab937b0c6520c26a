// The package's own plan and recipes, with every corpus, network and run cut down to a toy.
import { expect, test } from '@jest/globals';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadModel } from '../../src/node/load-model.js';
import { Parser } from '../../src/node/parser.js';
import { readExamples, writeExamples } from '../../src/training/corpora/example-file.js';
import { devScores } from '../../src/training/dev-scores.js';
import { rebuild } from '../../src/training/rebuild.js';
import { temporaryFolder } from '../support/temporary-folder.js';
import { WIDTH, writeToyBert } from '../support/toy-bert.js';
import { writeToyTreebank } from '../support/toy-treebank.js';

const folder = temporaryFolder();
const readJson = (name) => JSON.parse(readFileSync(join('recipes/rebuild', name), 'utf8'));
const save = (path, content) => writeFileSync(join(folder, path), JSON.stringify(content));

const TOY_SIZES = {
  width: WIDTH,
  units: WIDTH / 2,
  spanSize: 8,
  labelSize: 16,
  embeddingSize: 8,
  attentionSize: 8,
};

/** These start from nothing, and others learn from them. */
const LONGER_RUNS = { teacher: 6, 'switchboard-transformer': 30 };

test('the whole plan runs, and each of its three models learns the toy grammar', async () => {
  const bert = writeToyBert(folder);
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
      save(step.train, { ...JSON.parse(text), epochs: LONGER_RUNS[name] ?? toys.epochs });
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
