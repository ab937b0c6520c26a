// A repair is mostly a rough copy of its reparandum, which a small recurrent network cannot see unaided.
import type { TokenFeature, WordType } from './cue.js';

const REACH = 10;
const RESTART_REACH = 3;
const RESTARTS = REACH;
const PAIR = RESTARTS + RESTART_REACH;
const SIDE_WIDTH = PAIR + 1;

function begins(short: WordType, long: WordType): boolean {
  return (
    short.stem.charCodeAt(0) === long.stem.charCodeAt(0) &&
    short.hash !== long.hash &&
    long.stem.startsWith(short.stem)
  );
}

function writeSide(
  types: readonly WordType[],
  position: number,
  step: 1 | -1,
  out: Float32Array,
  at: number,
): void {
  const own = types[position];
  const reach = Math.min(REACH, step > 0 ? types.length - 1 - position : position);
  for (let distance = 1; distance <= reach; distance++) {
    const otherPosition = position + step * distance;
    const other = types[otherPosition];
    if (own.hash === other.hash) {
      out[at + distance - 1] = 1;
      if (types.at(position + 1)?.hash === types.at(otherPosition + 1)?.hash) out[at + PAIR] = 1;
    } else if (distance <= RESTART_REACH && (step > 0 ? begins(own, other) : begins(other, own))) {
      out[at + RESTARTS + distance - 1] = 1;
    }
  }
}

/** Looking ahead, then back: the same word at each distance, one word that begins the other, and a repeated pair. */
export const repeats: TokenFeature = {
  width: 2 * SIDE_WIDTH,
  write({ types }, position, out, at) {
    writeSide(types, position, 1, out, at);
    writeSide(types, position, -1, out, at + SIDE_WIDTH);
  },
};
