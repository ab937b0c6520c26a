import { CUE_BOUND, type TokenFeature } from './cue.js';

const LONGEST_RATIO = 5;

/** Whether the duration is known, and its ratio to the word's usual one, plain and as a logarithm. */
export const duration: TokenFeature = {
  width: 3,
  write({ tokens, types }, out, at, stride) {
    for (let position = 0; position < tokens.length; position++, at += stride) {
      const { start, end } = tokens[position];
      // No word takes no time: a recogniser that says so did not know.
      if (start === null || end === null || end <= start) continue;
      const ratio = Math.min(LONGEST_RATIO, (end - start) / types[position].usualSeconds);
      out[at] = 1;
      out[at + 1] = (ratio - 1) / 2;
      out[at + 2] = Math.max(-CUE_BOUND, Math.log(ratio));
    }
  },
};
