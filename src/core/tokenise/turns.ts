import sortedIndex from 'lodash-es/sortedIndex.js';
import type { Token } from './token.js';

/**
 * `Token.otherWordsNext` for each of one speaker's tokens, given the starts of everyone else's tokens in rising order.
 * It is unknown for the last token, beside a token with no time, and when nobody else speaks.
 */
export function countOtherWordsNext(
  tokens: readonly Pick<Token, 'start'>[],
  otherStarts: ArrayLike<number>,
): (number | null)[] {
  if (otherStarts.length === 0) return tokens.map(() => null);
  const before = tokens.map(({ start }) => (start === null ? null : sortedIndex(otherStarts, start)));
  return before.map((count, position) => {
    const next = before[position + 1] ?? null;
    return count === null || next === null ? null : Math.max(0, next - count);
  });
}
