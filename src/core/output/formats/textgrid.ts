import { writeTextGrid } from '../textgrid.js';
import type { Writer } from '../writer.js';
import { type TierSentence, tiersBySpeaker, tierSentenceOf } from './sentence-tiers.js';
import { wholeDocument } from './whole-document.js';

function write(sentences: readonly TierSentence[]): string {
  const speakers = tiersBySpeaker(sentences);
  // Praat scripts find tiers by number, so each speaker's main five keep theirs whatever else there is.
  return writeTextGrid([
    ...speakers.flatMap(({ main }) => main),
    ...speakers.flatMap(({ further }) => further),
  ]);
}

export const writer: Writer<TierSentence> = {
  needsTrees: true,
  piece: tierSentenceOf,
  open: () => wholeDocument(write),
};
