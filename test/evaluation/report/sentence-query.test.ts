import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { writeTree } from '../../../src/core/tree/brackets.js';
import { evaluate } from '../../../src/evaluation/evaluation.js';
import { bracketsOfErrors } from '../../../src/evaluation/report/error-brackets.js';
import { packSentences } from '../../../src/evaluation/report/html-sentences.js';
import { wrongBracketsOf } from '../../../src/evaluation/report/pair-view.js';
import { findSentences, type Query } from '../../../src/evaluation/report/sentence-query.js';
import { jsonLines, pairTexts, tagged, treesOver } from '../../support/trees.js';

async function finder(gold: string, ...predictions: string[]) {
  const pairings = await Promise.all(predictions.map((predicted) => pairTexts(gold, predicted)));
  const { entries } = packSentences(
    pairings.map((one) => ({ ...evaluate(one), name: '' })),
    'speech',
  );
  return (query: Query) => findSentences(entries, query).map((position) => position + 1);
}
const file = (...trees: string[]) => trees.map(tagged).join('\n');

test('search is by whole words, as people type them', async () => {
  const trees = ["(S um I do n't know)", '(S the drum is gon na do)', "(S Ann 's um-hum)", "(S don't walk)"];
  const gold = jsonLines(...trees.map((tree, index) => ({ id: `call${index}_A_7`, tree: tagged(tree) })));
  const find = await finder(gold, file(...trees));
  const typed = [
    'um',
    "don't",
    'DON’T know!',
    'um, i',
    'gonna',
    "ann's",
    'do',
    'dr*',
    'kno',
    '#2',
    'call2',
    'call',
    '(',
  ];
  expect(typed.map((words) => find({ words }).join())).toEqual([
    '1',
    '1,4',
    '1',
    '1',
    '2',
    '3',
    '1,2',
    '2',
    '',
    '2',
    '3',
    '',
    '',
  ]);
});

test("one can ask for B's errors, for those that A avoids, and for B's worst losses in the F1 that is shown", async () => {
  const find = await finder(
    file('(S (NP a) (VP b))', '(S (NP a) (VP b (NP c) (PP d)))', '(S (NP a) b)', '(S (NP a) (VP b c))'),
    file('(S a (VP b))', '(S a (VP b (NP c) (PP d)))', '(S (NP a) b)', '(S a (VP b c))'),
    file('(S a (VP b))', '(S a (VP b (NP c) d))', '(S a b)', '(S (NP a) (VP b (NP c)))'),
  );
  expect(find({ errors: 'b' })).toEqual([1, 2, 3, 4]);
  expect(find({ errors: 'only-b' })).toEqual([2, 3, 4]);
  expect(find({ errors: 'only-a' })).toEqual([4]);
  expect(find({ show: 'a-exact' })).toEqual([3]);
  // In the last, each has one wrong bracket, and an extra one costs less F1 than a missed one.
  expect(find({ show: 'b-better' })).toEqual([4]);
  expect(find({ order: 'losses' })).toEqual([3, 2, 1, 4]);
});

test('an address made for two systems does not break the report of one', async () => {
  const find = await finder(file('(S (NP a) b)'), file('(S a b)'));
  expect(find({ show: 'b-better', errors: 'only-b', order: 'losses' })).toEqual([1]);
});

test('every wrong bracket belongs to exactly one error', async () => {
  const trees = treesOver([...'abcdefg']);
  await fc.assert(
    fc.property(trees, trees, async (gold, predicted) => {
      const { pairs, errors, recipe } = evaluate(await pairTexts(writeTree(gold), writeTree(predicted)));
      const tied = bracketsOfErrors(pairs[0], recipe, 'speech');
      expect(tied).toHaveLength(errors[0].length);
      for (const [side, wrong] of Object.entries(wrongBracketsOf(pairs[0], recipe)))
        expect(tied.flatMap((error) => error[side]).sort()).toEqual([...wrong].sort());
    }),
    { seed: 1, numRuns: 150 },
  );
});
