import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { findErrors, type ErrorScheme } from '../../src/evaluation/errors/find-errors.js';
import { repair } from '../../src/evaluation/errors/repair.js';
import { WorkTree } from '../../src/evaluation/errors/work-tree.js';
import { SPEECH_RECIPE } from '../../src/evaluation/recipe.js';
import { scoreTrees } from '../../src/evaluation/score.js';
import { bracketsOf, type Bracket } from '../../src/core/tree/tree.js';
import { pairTexts, tagged, treesOver } from '../support/trees.js';

async function errorsOf(gold: string, predicted: string, scheme: ErrorScheme) {
  const errors = findErrors(await pairTexts(tagged(gold), tagged(predicted)), scheme);
  return errors
    .flat()
    .map(({ type, brackets }) => `${type} ${brackets}`)
    .join(', ');
}

test.each([
  ['PP Attachment 1', '(VP ate (NP rice) (PP with sticks))', '(VP ate (NP (NP rice) (PP with sticks)))'],
  ['NP Attachment 2', '(VP went (PP to school) (NP today))', '(VP went (PP to school (NP today)))'],
  ['VP Attachment 2', '(S (NP the man) (VP running))', '(S (NP the man (VP running)))'],
  [
    'Clause Attachment 4',
    '(S we (VP try (VP to go)) (SBAR if so))',
    '(S we (VP try (VP to go (SBAR if so))))',
  ],
  ['Modifier Attachment 2', '(S we (VP left) (ADVP sadly))', '(S we (VP left (ADVP sadly)))'],
  ['Co-ordination 2', '(S (VP eat (NP rice)) and/CC go)', '(S (VP eat (NP rice) and/CC go))'],
  ['NP Internal Structure 1', '(NP a (ADJP very old) car)', '(NP a very old car)'],
  ['Single Word Phrase 1', '(VP go (ADVP now))', '(VP go now)'],
  ['Different label 2', '(VP is (ADJP so far))', '(VP is (ADVP so far))'],
  ['Unary 1', '(SBAR (S we left))', '(S we left)'],
  ['XoverX Unary 1', '(NP (NP the end))', '(NP the end)'],
  ['UNSET add 1', '(S (EDITED we we) we left)', '(S we we we left)'],
  ['UNSET move 2', '(S we (INTJ uh) (VP go home))', '(S we (VP (INTJ uh) go home))'],
])("Kummerfeld's %s", async (expected, gold, predicted) => {
  expect(await errorsOf(gold, predicted, 'kummerfeld')).toBe(expected);
});

test.each([
  ['Missed EDITED 1', '(S (EDITED we we) we left)', '(S we we we left)'],
  ['Spurious EDITED 1', '(S far far away)', '(S (EDITED far) far away)'],
  ['EDITED Extent 2', '(S (EDITED so we) so we left)', '(S so (EDITED we) so we left)'],
  ['Inside EDITED 2', '(S (EDITED (NP th-)) they left)', '(S (EDITED (X th-)) they left)'],
  ['Missed EDITED 1, Inside EDITED 1', '(S (EDITED (EDITED we) we) we left)', '(S we we we left)'],
  ['EDITED Attachment 2', '(S we (EDITED go) (VP go home))', '(S we (VP (EDITED go) go home))'],
  ['Filler Attachment 2', '(S we (INTJ uh) (VP go home))', '(S we (VP (INTJ uh) go home))'],
  ['Parenthetical Attachment 2', '(S we (VP left) (PRN you know))', '(S we (VP left (PRN you know)))'],
  ['Filler Phrase 2', '(S (INTJ like) we left)', '(S (PP like) we left)'],
  ['Parenthetical Phrase 1', '(S (PRN (S i mean)) go)', '(S (S i mean) go)'],
  ['Word Attachment 2', '(VP say that (S we left))', '(VP say (S that we left))'],
  ['Clause Structure 1', '(VP think (S (NP we) (VP won)))', '(VP think (NP we) (VP won))'],
  ['NP Boundary 1', '(VP saw (NP the end))', '(VP saw the end)'],
])('in speech, %s', async (expected, gold, predicted) => {
  expect((await errorsOf(gold, predicted, 'speech')).split(', ').sort()).toEqual(expected.split(', ').sort());
});

test('an error points at the words of the phrase as it was predicted, whatever was moved into it first', async () => {
  const gold = '(S (VP is (PP in (NP a (ADJP very old) car))))';
  const predicted = '(S is (EDITED (PP in (NP a))) (ADJP very old) car)';
  const [errors] = findErrors(await pairTexts(tagged(gold), tagged(predicted)));
  expect(errors[0].kind).toBe('move');
  expect(errors.find(({ type }) => type === 'Spurious EDITED')).toMatchObject({ start: 1, end: 3 });
});

test('the gold tags stand in for XX', async () => {
  expect(await errorsOf('(S (VP go) and/CC stay)', '(S (VP go/XX and/XX stay/XX))', 'kummerfeld')).toBe(
    'Co-ordination 2',
  );
});

test('any tree is repaired into the gold one, and each wrong bracket is charged once', async () => {
  const words = [...'abcdefghij'];
  const sorted = (brackets: Bracket[]) =>
    brackets.map(({ label, start, end }) => `${label} ${start} ${end}`).sort();
  await fc.assert(
    fc.property(treesOver(words), treesOver(words), fc.boolean(), (gold, predicted, longMoves) => {
      const tree = new WorkTree(gold, predicted, words, SPEECH_RECIPE);
      const charged = repair(tree, { longMoves }).reduce((sum, { fixed }) => sum + fixed, 0);
      const { brackets } = scoreTrees([gold], [predicted]);
      expect(charged).toBe(brackets.gold + brackets.predicted - 2 * brackets.matched);
      expect(sorted(tree.phrases().slice(1))).toEqual(sorted(bracketsOf(gold)));
    }),
    { seed: 5, numRuns: 500 },
  );
});
