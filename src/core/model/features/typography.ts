import type { TokenFeature } from './cue.js';

/** Capitals throughout tell "ER" from "er", and a dash tells a break from a comma. */
export const typography: TokenFeature = {
  width: 2,
  write({ tokens }, out, at, stride) {
    for (const { inCapitals, dashed } of tokens) {
      if (inCapitals) out[at] = 1;
      if (dashed) out[at + 1] = 1;
      at += stride;
    }
  },
};
