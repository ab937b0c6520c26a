import { PUNCTUATION } from '../../tokenise/token.js';
import type { TokenFeature } from './cue.js';

/** A capital, and the mark that follows. */
export const punctuation: TokenFeature = {
  width: PUNCTUATION.length,
  write({ tokens }, out, at, stride) {
    for (const token of tokens) {
      if (token.capitalised) out[at] = 1;
      if (token.punctuation !== '') out[at + PUNCTUATION.indexOf(token.punctuation)] = 1;
      at += stride;
    }
  },
};
