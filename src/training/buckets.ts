// Training batches. Lengths are padded to a few fixed ones, and a bucket's batches are all the same size.
import sortBy from 'lodash-es/sortBy.js';
import type { Utterance } from '../core/model/analysis.js';
import { shuffled, type Random } from '../core/tensor/random.js';

export const SENTENCE_LENGTHS = [
  2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 23, 26, 29, 32, 36, 40, 48, 56, 64, 80, 96, 160,
];
export const WINDOW_LENGTHS = [8, 16, 24, 32, 48, 64, 96];

export interface Bucket<Item> {
  readonly items: readonly Item[];
  readonly length: number;
}

/** Takes each item `passes` times; a fraction is a chance. */
export function sample<Item>(items: readonly Item[], passes: number, random: Random): Item[] {
  const taken: Item[] = [];
  for (const item of items)
    for (let left = passes; left > 0; left--) if (left >= 1 || random() < left) taken.push(item);
  return taken;
}

/** Items longer than the last length are left out. Those of like `sizeOf` go together, if there is more to pad than tokens. */
export function inBuckets<Item extends Utterance>(
  items: readonly Item[],
  lengths: readonly number[],
  batchTokens: number,
  random: Random,
  sizeOf?: (item: Item) => number,
): Bucket<Item>[] {
  const members = lengths.map((): Item[] => []);
  for (const item of items) members[lengths.findIndex((length) => item.tokens.length <= length)]?.push(item);
  return lengths.flatMap((length, bucket) => {
    const mixed = shuffled(members[bucket], random);
    const pool = sizeOf ? sortBy(mixed, sizeOf) : mixed;
    const rows = Math.min(Math.ceil(batchTokens / length), 2 ** Math.ceil(Math.log2(pool.length)));
    // The last batch is filled from the start of the pool.
    return Array.from({ length: pool.length && Math.ceil(pool.length / rows) }, (_, batch) => ({
      items: Array.from({ length: rows }, (_, row) => pool[(batch * rows + row) % pool.length]),
      length,
    }));
  });
}
