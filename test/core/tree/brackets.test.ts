import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import nearley from 'nearley';
import grammar from '../../../src/generated/brackets.js';
import { readLocatedTrees, readTree, readTrees, writeTree } from '../../../src/core/tree/brackets.js';
import { normaliseForSpeech } from '../../../src/core/tree/normalise.js';
import { treesOver } from '../../support/trees.js';

const normal = (text: string) => writeTree(normaliseForSpeech(readTree(text)));

test('trees are read on one line or many, after a banner, with the line of each', () => {
  const text =
    '*x* a banner *x*\r\n\r\n( (S\r\n  (NP (PRP I) )\r\n  (VP (VBP see))))\r\n(INTJ (UH oh))(UH ah)';
  expect(readLocatedTrees(text).map(({ tree, line }) => [line, writeTree(tree)])).toEqual([
    [3, '( (S (NP (PRP I)) (VP (VBP see))))'],
    [6, '(INTJ (UH oh))'],
    [6, '( (UH ah))'],
  ]);
});

test('any word reads back as it was written', async () => {
  const piece = fc.oneof(
    fc.constantFrom('(', ')', ' ', '\n', '-', 'LRB', '-RRB-', 'U+0041-', '#', '*x*', '\\'),
    fc.string({ unit: 'binary', minLength: 1 }),
  );
  const word = fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join(''));
  const trees = fc.array(word, { minLength: 1 }).chain(treesOver);
  await fc.assert(
    fc.property(trees, (tree) => void expect(readTree(writeTree(tree))).toEqual(tree)),
    { seed: 1 },
  );
  expect(writeTree({ tag: 'NN', word: '(door slams)' })).toBe('(NN -LRB-door-SPC-slams-RRB-)');
});

test('NLTK finds no escaped bracket, and nothing to split at, in a written word', () => {
  expect(['a\\b\\', 'a\x1fb\x85'].map((word) => writeTree({ tag: 'NN', word }))).toEqual([
    '(NN a\\b-U+005C-)',
    '(NN a-U+001F-b-U+0085-)',
  ]);
});

test('broken brackets give a message and never a crash', async () => {
  const texts = fc
    .array(fc.constantFrom('(', ')', 'S', ' ', '\n', '(A b)', '#', 'TOP'), { maxLength: 12 })
    .map((parts) => parts.join(''));
  const outcome = (text: string) => {
    try {
      return readTrees(text).every((tree) => Array.isArray(tree.children));
    } catch (error) {
      return /^line \d+: .+$/.test((error as Error).message);
    }
  };
  await fc.assert(fc.property(texts, outcome), { seed: 2, numRuns: 2000 });
});

test('whatever is read as one tree is read as the grammar reads it', async () => {
  const { phrase } = fc.letrec((tie) => ({
    phrase: fc
      .tuple(fc.constantFrom('', 'S', ' NP '), fc.array(tie('node'), { minLength: 1, maxLength: 3 }))
      .map(([label, children]) => `(${label} ${children.join('')})`),
    node: fc.oneof({ maxDepth: 5 }, fc.constantFrom('(A b)', '( C\nd ) '), tie('phrase')),
  }));
  const agrees = (text) => {
    const { results } = new nearley.Parser(nearley.Grammar.fromCompiled(grammar)).feed(text);
    expect(readTrees(text)).toEqual(results);
  };
  await fc.assert(fc.property(phrase, agrees), {
    seed: 3,
    numRuns: 300,
    examples: [['(A b)'], ['(TOP ())']],
  });
});

test.each([
  [
    '(S (A a))\n(S (A b))\n(S (NP (A c))\n(S (A d))',
    'line 3: the tree is not closed: a ")" is missing before line 4',
  ],
  ['(S (A a))\n(S (A b)))', 'line 2: there is one ")" too many'],
  ['(S (A a) b)', 'line 1: expected (TAG word) or a phrase, but found "b"'],
  ['\nhello there', 'line 2: expected a tree, but found "hello"'],
  ['(S (NP) (A a))', 'line 1: a phrase has nothing in it'],
  ['(S '.repeat(5000), 'line 1: the tree is nested more than 1500 deep'],
])('a bad tree is named by file, line and cause (%#)', (text, message) => {
  expect(() => readTrees(text, 'a.mrg')).toThrow(`a.mrg: ${message}`);
});

test('normalising keeps what was said, with EDITED and fragments, and is done in one go', () => {
  const raw =
    "( (S-UNF (EDITED (RM (-DFL- \\[)) (NP-SBJ=2 (^NN^XX Bo-)) (, ,) (IP (-DFL- \\+))) (NP-SBJ-1 (NNS Boys) (POS ')) (VP (VB go) (S (-NONE- *T*-1))) (. ?) (-DFL- E_S)))";
  const expected = "(TOP (S (EDITED (NP (NN bo-))) (NP (NNS boys) (POS ')) (VP (VB go))))";
  expect(normal(raw)).toBe(expected);
  expect(normal(expected)).toBe(expected);
});

test('words of any script are spoken, and marks are not, whatever their tags', () => {
  expect(normal('(ROOT (S (X Ärger) (X 雨) (X 。) (XX ,) (X &)))')).toBe('(TOP (S (X ärger) (X 雨) (X &)))');
  expect(normal('(S (. .))')).toBe('(TOP)');
});
