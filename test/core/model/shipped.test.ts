import { expect, test } from '@jest/globals';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { AnalysisOptions } from '../../../src/core/model/analysis.js';
import { loadModel } from '../../../src/node/load-model.js';
import { tokenise } from '../../../src/core/tokenise/tokenise.js';
import { writeTree } from '../../../src/core/tree/brackets.js';
import { linearise } from '../../../src/core/tree/linearise.js';
import { bracketsOf, editedLeaves, leavesOf } from '../../../src/core/tree/tree.js';

const FOLDER = 'models/default';
const model = await loadModel(FOLDER);
const utterance = (text: string) => ({ tokens: tokenise(text.split(' ').map((word) => ({ word }))) });
const sentences = [
  'i i want a ticket to paris',
  'yeah',
  'well uh the the neighbours said that they were they had moved away before the winter came',
  'zxqv blorf 17',
  'do you think that it will rain',
].map(utterance);
const decoders: AnalysisOptions[] = [
  { decoder: 'chart' },
  { decoder: 'attention' },
  { decoder: 'attention', beamWidth: 4 },
];

test('it takes at most 20 MB', () => {
  expect(
    readdirSync(FOLDER).reduce((bytes, file) => bytes + statSync(join(FOLDER, file)).size, 0),
  ).toBeLessThan(20e6);
});

test.each(decoders)('with %o, a repeated word stands under EDITED', async (options) => {
  const [{ tree }] = await model.analyse(sentences, options);
  expect(writeTree(tree!)).toMatch(
    /^\(TOP \(S \(EDITED \(NP \(PRP i\)\)\) \(NP \(PRP i\)\) \(VP \(VBP want\) \(NP /,
  );
});

test.each(decoders)('with %o, a sentence gets the same analysis alone and in a batch', async (options) => {
  const together = await model.analyse(sentences, options);
  for (const [index, sentence] of sentences.entries())
    expect(await model.analyse([sentence], options)).toEqual([together[index]]);
});

test.each(decoders)('with %o, the tree agrees with the word labels at any threshold', async (options) => {
  for (const threshold of [0, 0.01, 0.5, 0.999]) {
    const labels = await model.analyse(sentences, { decoder: 'none', threshold });
    (await model.analyse(sentences, { ...options, threshold })).forEach(
      ({ tree, bracketProbabilities }, index) => {
        expect(leavesOf(tree!).map(({ word }) => word)).toEqual(
          sentences[index].tokens.map(({ text }) => text),
        );
        expect(editedLeaves(tree!)).toEqual(labels[index].edited);
        expect(
          bracketProbabilities.filter((probability) => probability >= 0 && probability <= 1),
        ).toHaveLength(bracketsOf(tree!).length);
      },
    );
  }
});

test('the n best trees are distinct, in order, and share at most all the probability', async () => {
  const analyses = await model.analyse(sentences, { decoder: 'attention', nbest: 4 });
  for (const { tree, alternatives } of analyses) {
    const scores = alternatives!.map(({ logProbability }) => logProbability);
    expect(new Set(alternatives!.map((one) => writeTree(one.tree))).size).toBe(4);
    expect(alternatives![0].tree).toEqual(tree);
    expect(scores).toEqual(scores.toSorted((a, b) => b - a));
    expect(scores.reduce((sum, score) => sum + Math.exp(score), 0)).toBeLessThanOrEqual(1.0001);
  }
});

test("each symbol's attention is shared among the sentence's own tokens, alone or in a batch", async () => {
  const options = { decoder: 'attention', tracesAttention: true } as const;
  const [{ tree, attention }] = await model.analyse(sentences, options);
  const symbols = linearise(tree!);
  expect(attention!.map(({ symbol }) => symbol)).toEqual(symbols.slice(0, symbols.lastIndexOf('XX') + 1));
  for (const { weights } of attention!)
    expect([weights.length, weights.reduce((sum, weight) => sum + weight)]).toEqual([
      7,
      expect.closeTo(1, 3),
    ]);
  expect((await model.analyse([sentences[0]], options))[0].attention).toEqual(attention);
});
