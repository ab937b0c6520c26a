import { expect, test } from '@jest/globals';
import { splitSentences } from '../../../src/training/corpora/punctuated-speech.js';

test("a book's sentences end at its full stops, but not after initials", () => {
  const words = 'Who came? T. X. did; so did I. And then'.split(' ').map((word) => ({ word }));
  expect(splitSentences(words).map((sentence) => sentence.map(({ word }) => word).join(' '))).toEqual([
    'Who came?',
    'T. X. did; so did I.',
    'And then',
  ]);
});
