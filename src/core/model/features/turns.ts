import { binOf, type TokenFeature } from './cue.js';

/** Silence, a backchannel, a short reply; anything more is a turn. */
const LIMITS_WORDS = [0, 1, 4];

/** How much the other speakers say before this one's next token. */
export const turns: TokenFeature = {
  width: LIMITS_WORDS.length + 1,
  write({ tokens }, out, at, stride) {
    for (const { otherWordsNext } of tokens) {
      if (otherWordsNext !== null) out[at + binOf(otherWordsNext, LIMITS_WORDS)] = 1;
      at += stride;
    }
  },
};
