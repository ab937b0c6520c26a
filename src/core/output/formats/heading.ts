import type { Sentence } from '../../parse/sentence.js';

/** Who said a sentence, when, and in what words. */
export function headingOf({ speaker, start, end, words }: Sentence): string {
  const when = start !== null && `[${start.toFixed(2)}${end === null ? '' : `-${end.toFixed(2)}`} s]`;
  const said = words.map(({ word }) => word.trim());
  return [when, speaker !== null && `${speaker}:`, ...said].filter(Boolean).join(' ');
}
