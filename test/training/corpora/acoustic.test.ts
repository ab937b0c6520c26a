import { expect, test } from '@jest/globals';
import { FrameLender } from '../../../src/training/corpora/borrow-frames.js';
import type { Example } from '../../../src/training/corpora/example.js';
import { splitSentences } from '../../../src/training/corpora/punctuated-speech.js';
import { seededRandom } from '../../../src/core/tensor/random.js';
import { tokenise } from '../../../src/core/tokenise/tokenise.js';

test("a book's sentences end at its full stops, but not after initials", () => {
  const words = 'Who came? T. X. did; so did I. And then'.split(' ').map((word) => ({ word }));
  expect(splitSentences(words).map((sentence) => sentence.map(({ word }) => word).join(' '))).toEqual([
    'Who came?',
    'T. X. did; so did I.',
  ]);
});

const sentence = (...edges: number[]): Example => ({
  id: '1',
  conversation: 'c',
  speaker: null,
  labels: {},
  tokens: tokenise(edges.slice(1).map((end, index) => ({ word: 'so', start: edges[index], end }))),
});

test('each word borrows the frames of one recorded word, stretched to its own length', () => {
  // Every value of a frame is the frame's number.
  const values = Float32Array.from({ length: 300 * 6 }, (_, index) => Math.floor(index / 6));
  const lender = new FrameLender([{ ...sentence(1, 1.2, 1.8), frames: { startSeconds: 0, values } }]);
  const [{ frames }] = lender.lend([sentence(10, 10.4, 10.7)], seededRandom(1));
  const at = (seconds: number) => frames!.values[Math.round((seconds - frames!.startSeconds) * 100) * 6];
  expect([9.9, 10, 10.2, 10.4, 10.55, 10.8].map(at)).toEqual([90, 100, 110, 120, 150, 190]);
});
