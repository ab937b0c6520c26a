import { expect, test } from '@jest/globals';
import { sentenceOfTree } from '../../src/training/corpora/treebank-sentence.js';
import { seededRandom } from '../../src/core/tensor/random.js';
import { blur } from '../../src/training/augmentation/blur.js';
import { looksDisfluent, parallelClauses } from '../../src/training/augmentation/hard-cases.js';
import { withRepetition, withSlip } from '../../src/training/augmentation/made-up-repairs.js';
import { replaceTokens } from '../../src/training/augmentation/rewrite.js';
import { fitPhoneSeconds } from '../../src/training/usual-durations.js';
import { windowsOf } from '../../src/training/windows.js';
import { readTree, writeTree } from '../../src/core/tree/brackets.js';

const example = {
  id: '1',
  conversation: 'c',
  speaker: null,
  ...sentenceOfTree(
    readTree('(S (INTJ (UH Uh)) (, ,) (EDITED (X (VB ca-))) (VP (VB call) (NP (CD five))) (. .))'),
    true,
  )!,
};

test('dropping and multiplying tokens keeps the tree and the labels in step', () => {
  const { tree, labels, tokens } = replaceTokens(example, [[], ['ca'], ['call'], ['two', 'two']]);
  expect(writeTree(tree!)).toBe('(TOP (S (EDITED (X (VB ca))) (VP (VB call) (NP (CD two) (CD two)))))');
  expect(labels.reparandum).toEqual([1, 0, 0, 0]);
  expect(tokens.map(({ punctuation }) => punctuation)).toEqual(['', '', '', '.']);
});

test('blurring changes the evidence in many ways, but never the words, nor hides times that audio needs', () => {
  const tokens = example.tokens.map((token, position) => ({
    ...token,
    start: position,
    end: position + 0.613,
  }));
  const random = seededRandom(1);
  const versions = Array.from({ length: 300 }, () => blur(tokens, false, random));
  expect(new Set(versions.map((version) => version.map(({ text }) => text).join(' ')))).toEqual(
    new Set(['uh ca- call five']),
  );
  const firstEnds = versions.map(([first]) => first.end);
  expect(firstEnds).toEqual(expect.arrayContaining([null, 0.613, 0.62, 1]));
  expect(
    Array.from({ length: 100 }, () => blur(tokens, true, random))
      .flat()
      .filter(({ start }) => start === null),
  ).toEqual([]);
});

test("windows for scoring cover a speaker's words once, with each sentence's end marked", () => {
  const side = Array.from({ length: 70 }, (_, index) => ({
    ...example,
    tokens: example.tokens.slice(0, 1 + (index % 4)),
  }));
  const windows = windowsOf(side);
  expect(windows.map(({ tokens }) => tokens.length)).toEqual([96, 77]);
  expect(windows.flatMap(({ ends }) => ends).join('')).toBe('1010010001'.repeat(17) + '101');
});

test("phones' durations are recovered from those of words", () => {
  const means = fitPhoneSeconds([
    { phones: ['AA'], seconds: 0.2 },
    { phones: ['T', 'AA', 'T'], seconds: 0.3 },
  ]);
  expect(means.get('AA')).toBeCloseTo(0.2, 3);
  expect(means.get('T')).toBeCloseTo(0.05, 3);
});

const sentence = (tree) => ({ ...example, ...sentenceOfTree(readTree(tree), true)! });

test('a made-up repair stands under EDITED, before the phrase or the word that it stumbles on', () => {
  const flight = sentence('(S (NP (PRP we)) (VP (VBD flew) (PP (TO to) (NP (NNP Denver)))))');
  const other = sentence('(NP (NNP Boston))');
  const repaired = (draw) => withSlip(flight, other, () => draw)!;
  expect(writeTree(repaired(0).tree!)).toBe(
    '(TOP (S (NP (PRP we)) (VP (VBD flew) (EDITED (PP (TO to) (NNP boston))) (INTJ (UH uh)) (PP (TO to) (NP (NNP denver))))))',
  );
  expect(repaired(0).labels).toMatchObject({
    reparandum: [0, 0, 1, 1, 0, 0, 0],
    filler: [0, 0, 0, 0, 1, 0, 0],
  });
  expect(repaired(0.9).tokens.map(({ text }) => text)).toEqual(['we', 'flew', 'to', 'den', 'denver']);
});

test.each([
  ['(S (NP (PRP we)) (VP (VBP do) (VP (VB do) (NP (DT that)))))', true],
  ['(S (VP (VB let) (S (NP (PRP you)) (VP (VB know)))))', true],
  ['(S (EDITED (NP (PRP we))) (NP (PRP we)) (VP (VBP do) (NP (DT that))))', false],
  ['(S (NP (PRP we)) (VP (VBP do) (NP (DT all) (DT that))))', false],
])('whether %s is fluent but looks disfluent: %s', (tree, expected) => {
  expect(looksDisfluent(sentence(tree))).toBe(expected);
});

test('a made-up repetition copies the start of a phrase, inside its clause', () => {
  const flight = sentence('(S (NP (PRP we)) (VP (VBD flew) (NP (DT the) (NN kite))))');
  expect(writeTree(withRepetition(flight, () => 0.2)!.tree!)).toBe(
    '(TOP (S (EDITED (NP (PRP we))) (NP (PRP we)) (VP (VBD flew) (NP (DT the) (NN kite)))))',
  );
  expect(writeTree(withRepetition(flight, () => 0.9)!.tree!)).toBe(
    '(TOP (S (NP (PRP we)) (VP (VBD flew) (EDITED (NP (DT the))) (NP (DT the) (NN kite)))))',
  );
  expect(withRepetition(flight, () => 0)!.labels.reparandum).toEqual([1, 1, 0, 0, 0, 0, 0]);
});

test('clauses that start alike are joined with no repair', () => {
  const [tried, failed] = ['tried', 'failed'].map((verb) =>
    sentence(`(S (NP (PRP We)) (VP (VBD ${verb})) (. .))`),
  );
  const { tokens, labels } = parallelClauses([failed])(tried, () => 0)!;
  expect(tokens.map(({ text, punctuation }) => text + punctuation).join(' ')).toBe('we tried, we failed.');
  expect(labels.reparandum).toEqual([0, 0, 0, 0]);
});
