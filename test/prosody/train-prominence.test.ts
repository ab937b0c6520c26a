import { expect, test } from '@jest/globals';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readHelsinki } from '../../src/training/corpora/helsinki.js';
import { ProminencePredictor } from '../../src/prosody/predict.js';
import { readTrainingTexts } from '../../src/prosody/prominence/training/data.js';
import { fitMajority } from '../../src/prosody/prominence/training/majority.js';
import { accuracy } from '../../src/prosody/prominence/training/score.js';
import { trainProsodyTool } from '../../src/prosody/train.js';
import { temporaryFolder } from '../support/temporary-folder.js';

/** Each word is written with its class of prominence: `red2`. */
const recording = (reader: number, text: string) =>
  [
    `<file>\t${reader}_1_1_1.txt`,
    ...text.split(' ').map((word) => `${word.slice(0, -1)}\t${word.at(-1)}\t0`),
    '.\tNA\tNA\n',
  ].join('\n');

/** The first "red" is prominent and the second is not, which only context can tell. */
function corpus() {
  const data = temporaryFolder();
  const readers = (text: string) => [1, 2, 3, 4, 5].map((reader) => recording(reader, text)).join('');
  mkdirSync(join(data, 'helsinki/may2019-labels'), { recursive: true });
  writeFileSync(
    join(data, 'helsinki/may2019-labels/train_100.txt'),
    readers('a0 red2 hat0 and0 a0 red0 coat2'),
  );
  writeFileSync(join(data, 'helsinki/dev.txt'), readers('a0 red2 hat1 and0 a0 red0 coat2'));
  return data;
}

test('a fifth of the dev readers are kept out of training', async () => {
  const { published, choosing } = await readTrainingTexts(join(corpus(), 'helsinki'));
  expect([published, choosing].map((texts) => texts.map(({ reader }) => reader).join())).toEqual([
    '1,2,3,4',
    '5',
  ]);
});

test('per-word majority counts words and not marks, and cannot use context', async () => {
  const texts = await readTrainingTexts(join(corpus(), 'helsinki'));
  const tallies = fitMajority(texts)(texts.choosing);
  expect(tallies).toEqual([{ reader: '5', words: 7, twoWay: 6, threeWay: 6 }]);
  expect(accuracy(tallies).threeWay).toBeCloseTo(85.71);
});

test('a trained model uses context, and follows the published labels where the two differ', async () => {
  const data = corpus();
  const recipe = {
    kind: 'prominence',
    encoder: { features: ['repeats'], width: 16, layers: 1, units: 8, dropout: 0 },
    stages: [{ earlier: 60, published: 60, learningRate: 0.02 }],
    batchTokens: 64,
    bareShare: 0,
    boundaryWeight: 0.5,
    weightDecay: 0,
    seed: 1,
  };
  writeFileSync(join(data, 'recipe.json'), JSON.stringify(recipe));
  await trainProsodyTool(join(data, 'recipe.json'), { data, out: join(data, 'model') });
  const words = await (
    await ProminencePredictor.load({ model: join(data, 'model') })
  ).predict('a red hat and a red coat.');
  expect(words.map(({ prominenceClass }) => prominenceClass)).toEqual([0, 2, 1, 0, 0, 0, 2]);
});

test('a class other than 0, 1, 2 or NA is named with its line', async () => {
  const file = join(temporaryFolder(), 'dev.txt');
  writeFileSync(file, recording(1, 'a0 hat3'));
  await expect(readHelsinki(file)).rejects.toThrow(/dev\.txt: line 3: .* found "3"/);
});
