import { binOf, CUE_BOUND, type TokenFeature } from './cue.js';

/** Tran et al.'s bins. Their first is "no pause", which here allows for rounding. */
const LIMITS_SECONDS = [0.005, 0.05, 0.1, 0.2, 1];
const UNKNOWN = LIMITS_SECONDS.length + 1;
const LOG_LENGTH = UNKNOWN + 1;
const WIDTH = LOG_LENGTH + 1;

/** The pauses before and after a token. */
export const pause: TokenFeature = {
  width: 2 * WIDTH,
  write({ tokens }, out, at, stride) {
    out[at + UNKNOWN] = 1;
    for (let next = 1; next < tokens.length; next++, at += stride) {
      const { end } = tokens[next - 1];
      const { start } = tokens[next];
      const seconds = end === null || start === null ? NaN : Math.max(0, start - end);
      const bin = Number.isNaN(seconds) ? UNKNOWN : binOf(seconds, LIMITS_SECONDS);
      out[at + WIDTH + bin] = out[at + stride + bin] = 1;
      if (seconds > 0)
        out[at + WIDTH + LOG_LENGTH] = out[at + stride + LOG_LENGTH] = Math.min(
          CUE_BOUND,
          Math.log1p(4 * seconds) / 2,
        );
    }
    out[at + WIDTH + UNKNOWN] = 1;
  },
};
