import { beforeAll, expect, test } from '@jest/globals';
import { join } from 'node:path';
import { readExamples } from '../../src/training/corpora/example-file.js';
import { modelSchema } from '../../src/core/model/config.js';
import { loadModel } from '../../src/node/load-model.js';
import { readModelFolder } from '../../src/node/model-folder.js';
import { devScores } from '../../src/training/dev-scores.js';
import { defineRecipe } from '../../src/training/recipe.js';
import { trainParser } from '../../src/training/train-parser.js';
import { temporaryFolder } from '../support/temporary-folder.js';
import { TOY_RECIPE, writeToyTreebank } from '../support/toy-treebank.js';

const folder = temporaryFolder();
const [trainFile, devFile] = [writeToyTreebank(folder, 'train', 200), writeToyTreebank(folder, 'dev', 30)];
const deep = { ...TOY_RECIPE.architecture.encoder, layers: 2 };
const train = (name: string, changes: object, init?: string) =>
  trainParser(defineRecipe({ ...TOY_RECIPE, train: [{ file: trainFile }], ...changes }), {
    out: join(folder, name),
    init: init && join(folder, init),
    threads: 1,
  });
const shrink = (name: string, encoder: string, keep: number[], imitation = 1) =>
  train(name, { architecture: undefined, epochs: 3, shrink: { encoder, keep, imitation } }, 'deep');

beforeAll(() =>
  train('deep', { architecture: { encoder: deep, segmenter: deep, chart: TOY_RECIPE.architecture.chart } }),
);

test.each([
  ['parser', 'chart F1'],
  ['segmenter', 'sentence-end F1'],
])('the %s does its work with one layer of two, and the other is gone', async (encoder, measure) => {
  await shrink(encoder, encoder, [1]);
  const { weights } = await readModelFolder(join(folder, encoder), modelSchema);
  const names = [...weights.keys()];
  expect(names.filter((name) => name.startsWith(`${encoder}/1/`) || name.startsWith('original'))).toEqual([]);
  const scores = await devScores(await loadModel(join(folder, encoder)), await readExamples(devFile));
  expect(scores[measure]).toBeGreaterThan(90);
});

test('more imitation keeps the states nearer to what they were', async () => {
  await shrink('loose', 'parser', [1], 0.001);
  await shrink('close', 'parser', [1], 10);
  const [sentence] = await readExamples(devFile);
  const statesOf = async (name: string) =>
    (await (await loadModel(join(folder, name))).states([sentence], sentence.tokens.length)).data;
  const [original, loose, close] = await Promise.all(['deep', 'loose', 'close'].map(statesOf));
  const distance = (states: Float32Array) => Math.hypot(...states.map((value, i) => value - original[i]));
  expect(distance(close)).toBeLessThan(distance(loose) / 2);
});

test('a layer that the model lacks is refused', async () => {
  await expect(shrink('none', 'parser', [2])).rejects.toThrow('no residual parser with these layers');
});
