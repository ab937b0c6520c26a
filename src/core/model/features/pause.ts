import type { Token } from '../../tokenise/token.js';
import { binOf, CUE_BOUND, type TokenFeature } from './cue.js';

/** Tran et al.'s bins. Their first is "no pause", which here allows for rounding. */
const LIMITS_SECONDS = [0.005, 0.05, 0.1, 0.2, 1];
const UNKNOWN = LIMITS_SECONDS.length + 1;
const LOG_LENGTH = UNKNOWN + 1;
const WIDTH = LOG_LENGTH + 1;

function writePause(
  before: Token | undefined,
  after: Token | undefined,
  out: Float32Array,
  at: number,
): void {
  if (before?.end == null || after?.start == null) {
    out[at + UNKNOWN] = 1;
    return;
  }
  const seconds = Math.max(0, after.start - before.end);
  out[at + binOf(seconds, LIMITS_SECONDS)] = 1;
  if (seconds > 0) out[at + LOG_LENGTH] = Math.min(CUE_BOUND, Math.log1p(4 * seconds) / 2);
}

/** The pauses before and after a token. */
export const pause: TokenFeature = {
  width: 2 * WIDTH,
  write({ tokens }, position, out, at) {
    writePause(position > 0 ? tokens[position - 1] : undefined, tokens[position], out, at);
    writePause(tokens[position], tokens.at(position + 1), out, at + WIDTH);
  },
};
