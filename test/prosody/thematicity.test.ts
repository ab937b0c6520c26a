import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { InputError } from '../../src/core/input-error.js';
import {
  looksLikeThematicity,
  readThematicity,
  writeThematicity,
} from '../../src/prosody/thematicity/brackets.js';
import { deriveThematicity } from '../../src/prosody/thematicity/derive.js';
import { placeSpans, spansOverWords } from '../../src/prosody/thematicity/thematicity.js';
import { readTree } from '../../src/core/tree/brackets.js';
import { leavesOf } from '../../src/core/tree/tree.js';

const BAKER = '{[On Monday]SP1, [the baker]T1 [said that {[the oven]T1 [was cold]R1}P2]R1}P1';
const rewritten = (text: string) => readThematicity(text).map(writeThematicity);

test('brackets give words, and spans at their levels', () => {
  const [{ words, spans }] = readThematicity(BAKER);
  expect(words.join(' ')).toBe('On Monday, the baker said that the oven was cold');
  expect(
    placeSpans(spans).map(({ label, start, end, level }) => `${label} ${start}-${end} ${level}`),
  ).toEqual(['P1 0-10 1', 'SP1 0-2 1', 'T1 2-4 1', 'R1 4-10 1', 'P2 6-10 2', 'T1 6-8 2', 'R1 8-10 2']);
});

test.each([
  ['lower case and spaces', '{ [We] t1 [left.] r1 } p1'],
  ['a wrapped line', '\r\n{[We]T1\r\n  [left.]R1}P1\r\n\r\n'],
  ['no outer proposition', '[We]T1 [left]R1.'],
  ['a full stop outside', '{[We]T1[left]R1}P1.'],
  ['parents in the labels', '{[We]T1(P1) [left.]R1(P1)}P1'],
])('%s makes no difference', (_, text) => {
  expect(rewritten(text)).toEqual(['{[We]T1 [left.]R1}P1']);
});

test('two sentences may share a line', () => {
  expect(rewritten('{[Go]R1}P1. {[Now]R1}P1')).toEqual(['{[Go.]R1}P1', '{[Now]R1}P1']);
});

test.each([
  ['{[We]T1 [left}P1', 'line 1, column 9: unbalanced brackets: this "[" is not closed'],
  [
    '{[Go]R1}P1\n{[We]T1 [left]R1\n{[Go]R1}P1',
    'line 2, column 1: unbalanced brackets: this "{" is not closed',
  ],
  ['{We]T1 [left]R1}P1', 'line 1, column 4: unbalanced brackets: this "]" closes no "["'],
  ['{[Go]R1}P1}P1', 'line 1, column 11: unbalanced brackets: this "}" closes no "{"'],
  ['{[We] [left]R1}P1', 'line 1, column 5: "]" needs a label: T1, R1, SP1 and so on'],
  ['{[Go]R1}R1', 'line 1, column 8: "}R1" needs a label: P1, P2 and so on'],
  ['{[]T1}P1', 'line 1, column 2: these brackets hold no word'],
  ['['.repeat(5000), 'line 1, column 101: brackets are nested more than 100 deep'],
])('fault %# is named with its place', (text, message) => {
  expect(() => readThematicity(text, 'a.txt')).toThrow(`a.txt: ${message}`);
});

test('transcripts with brackets are not taken for thematicity', () => {
  const others = ['{"words": [{"word": "]T1"}]}', '[{"word": "a"}]', '[laughs] well', '{F uh } so'];
  expect([BAKER, '{[cut short', ...others].map(looksLikeThematicity)).toEqual([
    true,
    true,
    false,
    false,
    false,
    false,
  ]);
});

test('labels with no number, or after a space, are told from broken words', () => {
  const texts = ['[the baker]T [left]R.', '[the baker] T1 [left] R1', '-[tha]t was [noise] -[ove]r'];
  expect(texts.map(looksLikeThematicity)).toEqual([true, true, false]);
});

test('whatever is written reads back', async () => {
  const word = fc
    .stringMatching(/^[a[\]{}\\][a-z0-9TRP[\]{}\\.,()-]{0,4}$/)
    .map((text) => text.replace(/[[\]{}\\]/g, '\\$&'));
  const { parts } = fc.letrec((tie) => ({
    parts: fc
      .array(fc.oneof({ maxDepth: 4 }, word, tie('group')), { minLength: 1, maxLength: 3 })
      .map((all) => all.join(' ')),
    group: fc
      .tuple(tie('parts'), fc.constantFrom('T1', 'R1-2', 'SP2', 'P3'))
      .map(([inner, label]) => (label === 'P3' ? `{${inner}}P3` : `[${inner}]${label}`)),
  }));
  await fc.assert(
    fc.property(parts, (inner) => void expect(rewritten(`{${inner}}P1`)).toEqual([`{${inner}}P1`])),
    { seed: 1 },
  );
});

test('any other text is read or refused in one line', async () => {
  const text = fc
    .array(fc.constantFrom('{', '}P1', '[', ']T1', ']', ' ', '\n', 'a', ',', '\\'))
    .map((pieces) => pieces.join(''));
  const isHandled = (input: string) => {
    try {
      return readThematicity(input).every(({ words }) => words.length > 0);
    } catch (error) {
      return error instanceof InputError && !error.message.includes('\n');
    }
  };
  await fc.assert(fc.property(text, isHandled), { seed: 1, numRuns: 500 });
});

const WE_LEFT = '(NP (PRP we)) (VP (VBD left))';
test.each([
  [
    '(S (PP (IN on) (NP (NNP monday))) (NP (DT the) (NN baker)) (VP (VBD said) (SBAR (IN that) (S (NP (DT the) (NN oven)) (VP (VBD was) (ADJP (JJ cold)))))))',
    '{[on monday]SP1 [the baker]T1 [said that {[the oven]T1 [was cold]R1}P2]R1}P1',
  ],
  [
    `(S (S ${WE_LEFT}) (CC and) (S (NP (PRP it)) (VP (VBD rained))))`,
    '{{[we]T1 [left]R1}P2 {[and]SP1 [it]T1 [rained]R1}P3}P1',
  ],
  [`(S (NP (PRP she)) (VP (VBD said) (SBAR (S ${WE_LEFT}))))`, '{[[she]T1 [said]R1]SP1 [we]T1 [left]R1}P1'],
  [
    '(S (NP (PRP we)) (VP (VBD left) (SBAR (S (NP (PRP she)) (VP (VBD said))))))',
    '{[we]T1 [left]R1 [[she]T1 [said]R1]SP1}P1',
  ],
  [
    '(S (NP (NP (NNS cats)) (SBAR (WHNP (WDT that)) (S (VP (VBP hunt))))) (VP (VBP sleep)))',
    '{[cats {[that]T1 [hunt]R1}P2]T1 [sleep]R1}P1',
  ],
  ['(SQ (VBD did) (NP (PRP it)) (VP (VB rain)))', '{[did it]T1 [rain]R1}P1'],
  ['(SBARQ (WHADVP (WRB where)) (SQ (VBZ is) (NP (PRP it))))', '{[where]R1 [is it]T1}P1'],
  ['(S (NP (EX there)) (VP (VBZ is) (NP (NN tea))))', '{[there is tea]R1}P1'],
  ['(INTJ (UH yes))', '{[yes]R1}P1'],
])('%s has the thematicity %s', (brackets, expected) => {
  const tree = readTree(`(TOP ${brackets})`);
  expect(
    writeThematicity({ words: leavesOf(tree).map(({ word }) => word), spans: deriveThematicity(tree) }),
  ).toBe(expected);
});

test('a contraction goes with its first leaf, and a dash with the word before', () => {
  // it 's — cold
  const spans = [
    { label: 'T1', start: 0, end: 1 },
    { label: 'R1', start: 1, end: 3 },
  ];
  expect(spansOverWords(spans, [0, 0, 2], 3)).toEqual([
    { label: 'T1', start: 0, end: 2 },
    { label: 'R1', start: 2, end: 3 },
  ]);
});
