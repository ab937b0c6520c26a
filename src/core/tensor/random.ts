import { uniformFloat32 } from 'pure-rand/distribution/uniformFloat32';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { hashText } from '../hash-text.js';

/** Draws uniformly from [0, 1). */
export type Random = () => number;

/** A stream that depends on its keys alone, such as a seed, an epoch and a step. */
export function seededRandom(...keys: readonly (number | string)[]): Random {
  const generator = xoroshiro128plus(hashText(keys.join(' ')));
  // Its first few draws still resemble the seed.
  for (let draw = 0; draw < 8; draw++) generator.next();
  return () => uniformFloat32(generator);
}

export function randomBelow(limit: number, random: Random): number {
  return Math.floor(random() * limit);
}

export function shuffled<Item>(items: readonly Item[], random: Random): Item[] {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const other = randomBelow(last + 1, random);
    [result[last], result[other]] = [result[other], result[last]];
  }
  return result;
}
