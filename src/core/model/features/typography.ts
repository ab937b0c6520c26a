import type { TokenFeature } from './cue.js';

/** Capitals throughout tell "ER" from "er", and a dash tells a break from a comma. */
export const typography: TokenFeature = {
  width: 2,
  write({ tokens }, position, out, at) {
    if (tokens[position].inCapitals) out[at] = 1;
    if (tokens[position].dashed) out[at + 1] = 1;
  },
};
