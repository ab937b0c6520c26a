import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { alignWords } from '../../src/evaluation/align-words.js';
import { findErrors } from '../../src/evaluation/errors/find-errors.js';
import { countPairs, scoresOf } from '../../src/evaluation/score.js';
import { writeTree } from '../../src/core/tree/brackets.js';
import { bracketsOf, leavesOf } from '../../src/core/tree/tree.js';
import { jsonLines, pairTexts, tagged, treesOver } from '../support/trees.js';

const align = (gold: string, predicted: string) => pairTexts(gold, predicted, { align: true });
const score = async (gold: string, predicted: string) =>
  scoresOf(countPairs(await align(tagged(gold), tagged(predicted))));

test('a misheard word costs no bracket', async () => {
  expect(await score('(S (NP the cat) (VP sat down))', '(S (NP the hat) (VP sat down))')).toMatchObject({
    f1: 100,
    wordErrorRate: 25,
  });
});

test('an inserted word costs only the brackets that it begins or ends', async () => {
  const { brackets } = await score(
    '(S (NP the cat) (VP sat down))',
    '(S (NP the big cat) (VP then sat down))',
  );
  expect(brackets).toEqual({ matched: 2, gold: 3, predicted: 3 });
});

test('a reparandum that the recogniser left out is missed', async () => {
  const { editedWords } = await score(
    '(S (EDITED we) (EDITED so i) they left)',
    '(S (EDITED so i) they left)',
  );
  expect(editedWords).toEqual({ matched: 2, gold: 3, predicted: 2 });
});

test('a word that is cut differently is the same word', async () => {
  const scores = await score("(S (EDITED do n't) (VP cannot go))", "(S (EDITED don't) (VP can not go))");
  expect(scores).toMatchObject({
    f1: 100,
    wordErrorRate: 0,
    editedWords: { matched: 2, gold: 2, predicted: 2 },
  });
});

test('sentence ends are scored, and a missed one is named', async () => {
  const [gold, predicted] = [
    '(S (NP we) left)\n(S (NP it) rained)\n(INTJ oh)',
    '(S (NP we) left (NP it) rained)\n(INTJ oh)',
  ];
  expect(await score(gold, predicted)).toMatchObject({
    sentenceEndF1: 80,
    brackets: { matched: 3, gold: 5, predicted: 4 },
  });
  const types = findErrors(await align(tagged(gold), tagged(predicted)))
    .flat()
    .map(({ type }) => type);
  expect(new Set(types)).toEqual(new Set(['Sentence Boundary']));
});

test('speakers are aligned apart, and one who is missing is named', async () => {
  const [a, b] = [
    { speaker: 'A', tree: tagged('(S we left)') },
    { speaker: 'B', tree: tagged('(INTJ right)') },
  ];
  expect(scoresOf(countPairs(await align(jsonLines(a, b), jsonLines(b, a)))).f1).toBe(100);
  await expect(align(jsonLines(a, b), jsonLines(a))).rejects.toThrow(
    'gold: line 2: predicted has no words for speaker "B"',
  );
});

test('a long recording with scattered errors aligns word for word', () => {
  const gold = Array.from({ length: 30_000 }, (_, index) => `w${index}`);
  const steps = alignWords(
    gold,
    gold.filter((_, index) => index % 10 !== 3),
  )!;
  expect(steps.map(String)).toEqual(gold.map((_, index) => (index % 10 === 3 ? '1,0' : '1,1')));
});

test('whatever the two sides say, every word and bracket is scored once', async () => {
  const sentence = fc
    .array(fc.constantFrom('a', 'b', 'ab', 'c', 'abc', '&'), { minLength: 1, maxLength: 5 })
    .chain(treesOver);
  const side = fc.array(sentence, { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.property(side, side, async (gold, predicted) => {
      const pairing = await align(gold.map(writeTree).join('\n'), predicted.map(writeTree).join('\n'));
      const { brackets, words, sentences } = scoresOf(countPairs(pairing));
      expect([brackets.gold, brackets.predicted]).toEqual(
        [gold, predicted].map((trees) => trees.flatMap(bracketsOf).length),
      );
      expect([words, sentences]).toEqual([gold.flatMap((tree) => leavesOf(tree)).length, gold.length]);
      const charged = findErrors(pairing)
        .flat()
        .reduce((sum, error) => sum + error.brackets, 0);
      expect(charged).toBe(brackets.gold + brackets.predicted - 2 * brackets.matched);
    }),
    { seed: 4, numRuns: 300 },
  );
});
