import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { punctuateFrom } from '../../../src/core/documents/punctuate.js';

test('punctuating from a text keeps every timed word once, in order, whatever the text says', async () => {
  const words = fc.array(fc.constantFrom('a', 'b', 'ab', 'c'), { maxLength: 60 });
  const property = fc.property(words, words, (written, spoken) => {
    const timed = spoken.map((each, i) => ({ text: each, start: i, end: i + 1 }));
    const kept = punctuateFrom(written.join(', '), timed).filter(({ start }) => start != null);
    expect(kept.map((piece) => piece.text.replace(',', '')).join('')).toBe(spoken.join(''));
  });
  await fc.assert(property, { seed: 1 });
});
