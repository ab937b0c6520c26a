import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { ProminencePredictor } from '../../src/prosody/predict.js';
import { speechtree } from '../support/command.js';

const predictor = await ProminencePredictor.load();
const SENTENCE = 'The baker put a loaf of bread in the oven.';
const strengths = async (speech: Parameters<typeof predictor.predict>[0]) =>
  (await predictor.predict(speech)).map(({ prominence }) => prominence);

test('content words are prominent and function words are not, with or without punctuation', async () => {
  for (const text of [SENTENCE, 'the baker put a loaf of bread in the oven']) {
    const words = await predictor.predict(text);
    const prominent = words.filter((word) => word.prominent).map(({ index }) => index);
    expect(prominent).toEqual(expect.arrayContaining([1, 4, 6, 9]));
    expect([0, 3, 5, 7, 8].map((index) => words[index].prominenceClass)).toEqual([0, 0, 0, 0, 0]);
  }
});

test('the strongest breaks come at the comma and the full stop', async () => {
  const words = await predictor.predict('When the rain had stopped, we walked to the station.');
  expect(words.filter(({ boundaryClass }) => boundaryClass === 2).map(({ word }) => word)).toEqual([
    'stopped,',
    'station.',
  ]);
});

test('a word that the model has never seen is prominent', async () => {
  expect(
    (await predictor.predict('She bought a zorblatt in 1998.')).map(({ prominent }) => prominent).slice(3),
  ).toEqual([true, false, true]);
});

test("a sentence's result does not depend on the rest of the input", async () => {
  const alone = await strengths(SENTENCE);
  expect(
    (await strengths(`Yes.\n${SENTENCE} Nobody knew why it took so very long to bake.`)).slice(1, 11),
  ).toEqual(alone);
});

test('a sentence that runs over two subtitles is read as one', async () => {
  const words = SENTENCE.split(' ').map((word) => ({ word }));
  const cues = [
    { start: 0, end: 1, words: words.slice(0, 4) },
    { start: 1.1, end: 3, words: words.slice(4) },
  ];
  expect(await strengths(cues)).toEqual(await strengths(SENTENCE));
});

test('noise marks and bare punctuation are kept, with no prediction', async () => {
  const words = await predictor.predict('Well - [cough] fine');
  expect(words.map(({ word, prominence }) => [word, prominence === null])).toEqual([
    ['Well', false],
    ['-', true],
    ['[cough]', true],
    ['fine', false],
  ]);
});

test('every word of an unpunctuated text of any length gets a prediction', async () => {
  const word = fc.constantFrom('the', "didn't", 'river', 'gonna', 'well-known', '$5');
  await fc.assert(
    fc.property(fc.array(word, { maxLength: 400, size: 'max' }), async (given) => {
      const words = await predictor.predict(given);
      expect(words.map(({ word }) => word)).toEqual(given);
      expect(words.filter(({ prominence }) => prominence === null)).toEqual([]);
    }),
    { seed: 1, numRuns: 12 },
  );
});

test('another language is refused', async () => {
  await expect(
    predictor.predict({ language: 'de', stretches: [{ words: [{ word: 'um' }] }] }),
  ).rejects.toThrow('the model is for English');
});

test("another tool's model is refused", async () => {
  await expect(ProminencePredictor.load({ model: 'boundaries' })).rejects.toThrow(/boundaries.model\.json/);
});

test('the command writes a row for each word', () => {
  const { stdout } = speechtree(['prosody', 'predict', '-', '--format', 'tsv'], 'The oven.\n');
  const [header, ...rows] = stdout
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));
  expect(rows.map((row) => [row[1], row[header.indexOf('prominent')]])).toEqual([
    ['The', 'false'],
    ['oven.', 'true'],
  ]);
});
