import { expect, test } from '@jest/globals';
import { advance, isOpen, readOut, type Search } from '../../../src/core/model/beam.js';
import { EMPTY_DERIVATION, symbolsOf } from '../../../src/core/model/derivation.js';
import { writeTree } from '../../../src/core/tree/brackets.js';

const symbols = symbolsOf(['NP', 'VP']);

/** Each step gives the probabilities of a word, a close, (NP and (VP, for each hypothesis in turn. */
function decodeOneWord(width: number, ...steps: number[][][]) {
  const search: Search = {
    sentence: 0,
    constraints: { length: 1, editedSymbol: -1 },
    beam: [{ derivation: EMPTY_DERIVATION, logProbability: 0, source: 0 }],
  };
  for (const rows of steps) {
    const scores = { dims: [rows.length, symbols.length], data: Float32Array.from(rows.flat(), Math.log) };
    search.beam = advance(search, 0, scores, width);
  }
  expect(isOpen(search)).toBe(false);
  const { tree, bracketProbabilities } = readOut(search.beam[0], symbols, [{ tag: 'XX', word: 'run' }]);
  return { tree: writeTree(tree), bracketProbabilities };
}

const AFTER_NP = [0.4, 0, 0.3, 0.3];
const AFTER_VP = [0.98, 0, 0.01, 0.01];

test('a beam finds the tree that greedy search misses, and closes it after the last word', () => {
  const first = [[0, 0, 0.6, 0.4]];
  expect(decodeOneWord(1, first, [AFTER_NP]).tree).toBe('(TOP (NP (XX run)))');
  expect(decodeOneWord(2, first, [AFTER_NP, AFTER_VP])).toEqual({
    tree: '(TOP (VP (XX run)))',
    bracketProbabilities: [expect.closeTo(0.4)],
  });
});

test('a hypothesis that falls far behind is given up', () => {
  const hopeless = [0.01, 0, 0.001, 0.001];
  expect(decodeOneWord(2, [[0, 0, 0.98, 0.02]], [hopeless, AFTER_VP]).tree).toBe('(TOP (NP (XX run)))');
});
