import mapValues from 'lodash-es/mapValues.js';
import sortedIndex from 'lodash-es/sortedIndex.js';
import { tokenise } from '../../core/tokenise/tokenise.js';
import type { Word } from '../../core/documents/transcript.js';
import type { Example } from './example.js';
import { labelsOf, type DisfluencySpans } from './repairs.js';
import { plainToken } from './tokens.js';

/** Written English words, cut into leaves as a user's are, with labels from spans over the words. */
export function sentenceOfWords(
  words: readonly Word[],
  spans: DisfluencySpans,
): Pick<Example, 'tokens' | 'labels'> {
  const tokens = tokenise(words);
  const wordIndices = tokens.map(({ wordIndex }) => wordIndex);
  const overTokens = mapValues(spans, (some) =>
    some?.map(({ start, end }) => ({
      start: sortedIndex(wordIndices, start),
      end: sortedIndex(wordIndices, end),
    })),
  );
  return {
    tokens: tokens.map(plainToken),
    labels: labelsOf(
      tokens.map(({ text }) => text),
      overTokens,
    ),
  };
}
