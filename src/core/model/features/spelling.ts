// What the letters say, for unseen words and fragments.
import { hashText } from '../../hash-text.js';
import type { TokenFeature, WordType } from './cue.js';

export const AFFIX_ROWS = 8192;
export const AFFIXES_PER_WORD = 3;

export function spellingOf(text: string): Omit<WordType, 'id' | 'usualSeconds'> {
  const isFragment = text.length > 1 && text.endsWith('-');
  return {
    affixes: [`${text.slice(0, 3)}<`, `>${text.slice(-2)}`, `>>${text.slice(-4)}`].map(
      (affix) => hashText(affix) % AFFIX_ROWS,
    ),
    hash: hashText(text) | 0,
    stem: isFragment ? text.slice(0, -1) : text,
    isFragment,
    hasDigit: /\p{N}/u.test(text),
  };
}

export const spelling: TokenFeature = {
  width: 3,
  write({ types }, out, at, stride) {
    for (const { isFragment, hasDigit, stem } of types) {
      if (isFragment) out[at] = 1;
      if (hasDigit) out[at + 1] = 1;
      out[at + 2] = Math.min(stem.length, 12) / 8;
      at += stride;
    }
  },
};
