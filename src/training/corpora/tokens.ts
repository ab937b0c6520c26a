import type { Token } from '../../core/tokenise/token.js';

const toMilliseconds = (seconds: number | null): number | null =>
  seconds === null ? null : Math.round(seconds * 1000) / 1000;

/** A token without what ties it to a written word. */
export function plainToken(token: Token): Token {
  const { text, start, end, punctuation, capitalised, inCapitals, dashed, otherWordsNext } = token;
  return {
    text,
    start: toMilliseconds(start),
    end: toMilliseconds(end),
    punctuation,
    capitalised,
    inCapitals: inCapitals ?? false,
    dashed: dashed ?? false,
    otherWordsNext,
  };
}
