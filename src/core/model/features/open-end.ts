import type { TokenFeature } from './cue.js';

/** Marks the last token of a window that stops in mid-speech, which would otherwise pass for the end of a turn. */
export const openEnd: TokenFeature = {
  width: 1,
  write({ tokens, continues }, out, at, stride) {
    if (continues) out[at + (tokens.length - 1) * stride] = 1;
  },
};
