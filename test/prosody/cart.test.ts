import { expect, test } from '@jest/globals';
import { classify, growCart } from '../../src/prosody/cart.js';

const samples = [1, 2, 10, 30].flatMap((length) =>
  ['noun', 'verb', 'article'].map((tag) => ({
    features: { length, tag },
    label: length > 2 && tag !== 'article' ? 'long' : 'short',
  })),
);

test('numbers are split in numeric order and names by equality, best split first', () => {
  const short = { label: 'short', probability: 1 };
  expect(growCart(samples, { minLeaf: 1 })).toEqual({
    feature: 'length',
    value: 2,
    yes: short,
    no: { feature: 'tag', value: 'article', yes: short, no: { label: 'long', probability: 1 } },
  });
});

test('a leaf is never smaller than asked, and an unseen name still finds one', () => {
  const tree = growCart(samples, { minLeaf: 3 });
  expect(classify(tree, { length: 99, tag: 'adverb' })).toEqual({ label: 'long', probability: 4 / 6 });
});
