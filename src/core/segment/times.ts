// Word times as recognisers give them, made fit to use.
import type { Offsets, Word } from '../documents/transcript.js';
import type { Timed } from '../time.js';

/** Recognisers' times jitter, so a step back this small is no fault. */
export const JITTER_SECONDS = 0.25;

/** A start is compared with the last one, if that is no more than this many words back. */
export const TIME_CONTEXT_WORDS = 6;

export type TimedWord = Word & Timed;

const known = (seconds: number | null | undefined): number | null =>
  Number.isFinite(seconds) ? (seconds as number) : null;

/** Where time runs backwards, nothing says which side is wrong, so both become unknown. */
export function repairTimes(
  words: readonly Word[],
  onBackwards: (word: Word) => void = () => {},
): TimedWord[] {
  const repaired = words.map(({ word, start, end }) => ({ word, start: known(start), end: known(end) }));
  const forget = (position: number): void => {
    repaired[position].start = repaired[position].end = null;
  };
  let last = -Infinity;
  let lastStart = -Infinity;
  repaired.forEach(({ start, end }, position) => {
    if (start === null) return;
    const isBeforeLast = position - last <= TIME_CONTEXT_WORDS && start < lastStart - JITTER_SECONDS;
    if (isBeforeLast) forget(last);
    if (isBeforeLast || (end !== null && end < start - JITTER_SECONDS)) {
      forget(position);
      onBackwards(words[position]);
    }
    last = position;
    lastStart = start;
  });
  return repaired;
}

export const toMilliseconds = (seconds: number): number => Math.round(seconds * 1000) / 1000;

/** Shares out a cue's time among its words, by their letters. */
export function spreadTimes(words: readonly Word[], start: number, end: number): TimedWord[] {
  const secondsPerLetter = (end - start) / words.reduce((sum, { word }) => sum + word.length, 0);
  let letters = 0;
  const now = (): number => toMilliseconds(start + letters * secondsPerLetter);
  return words.map(({ word }) => {
    const wordStart = now();
    letters += word.length;
    return { word, start: wordStart, end: now() };
  });
}

export interface PlacedWord extends Timed {
  /** As the user wrote it. */
  readonly word: string;
  /** Its position among all the words of the input, from 0. */
  readonly index: number;
  /** Where it stands in the document that it was read from. */
  readonly offsets?: Offsets;
  /** Present when the times are a share of a subtitle's or a segment's. */
  readonly estimated?: true;
}
