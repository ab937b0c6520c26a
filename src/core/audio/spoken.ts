import { tokenise } from '../tokenise/tokenise.js';
import type { Word } from '../documents/transcript.js';

/** The positions of the words that are speech, and not noise marks or bare punctuation. */
export function spokenIndices(words: readonly Word[]): number[] {
  return [...new Set(tokenise(words).map((token) => token.wordIndex))];
}
