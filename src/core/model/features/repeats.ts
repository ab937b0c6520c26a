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

/** Looking ahead, then back: the same word at each distance, one word that begins the other, and a repeated pair. */
export const repeats: TokenFeature = {
  width: 2 * SIDE_WIDTH,
  write({ types }, out, at, stride) {
    for (let position = 0; position < types.length; position++, at += stride) {
      const own = types[position];
      const reach = Math.min(REACH, types.length - 1 - position);
      for (let distance = 1; distance <= reach; distance++) {
        const other = types[position + distance];
        const back = at + distance * stride + SIDE_WIDTH;
        if (own.hash === other.hash) {
          out[at + distance - 1] = out[back + distance - 1] = 1;
          if (types[position + 1].hash === types.at(position + distance + 1)?.hash)
            out[at + PAIR] = out[back + PAIR] = 1;
        } else if (distance <= RESTART_REACH && begins(own, other)) {
          out[at + RESTARTS + distance - 1] = out[back + RESTARTS + distance - 1] = 1;
        }
      }
    }
  },
};
