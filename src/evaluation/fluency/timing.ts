// How long a speaker talked, and how much of that was silence.
import sortedIndex from 'lodash-es/sortedIndex.js';
import { isTimed } from '../../core/audio/intervals.js';
import type { SentenceWord } from '../../core/parse/sentence.js';
import { type Interval, pauseBetween } from '../../core/time.js';
import { countSyllables } from '../../core/tokenise/syllables.js';

export interface PauseLimits {
  /** The shortest silence that is a pause, in seconds. The default is 0.25. */
  readonly minPause?: number;
  /** A longer silence ends the speaker's turn, and is not counted. The default is 10. */
  readonly maxPause?: number;
}

export const DEFAULT_PAUSE_LIMITS = { minPause: 0.25, maxPause: 10 };

export interface Timing {
  /** Those with times of their own. */
  words: number;
  syllables: number;
  /** Pauses included. */
  seconds: number;
  pauses: number;
  pauseSeconds: number;
}

/** A share of a subtitle's time says nothing of rates or pauses. */
export const isMeasured = (word: SentenceWord): word is SentenceWord & Interval =>
  isTimed(word) && !word.estimated;

/** `othersStarts` are the sorted starts of other speakers' words. A gap in which one of them starts is their turn. */
export function timingOf(
  words: readonly SentenceWord[],
  othersStarts: readonly number[],
  { minPause, maxPause }: Required<PauseLimits>,
): Timing {
  const timing = { words: 0, syllables: 0, seconds: 0, pauses: 0, pauseSeconds: 0 };
  words.forEach((word, at) => {
    if (!isMeasured(word)) return;
    timing.words++;
    timing.syllables += countSyllables(word.word);
    const next: SentenceWord | undefined = words[at + 1];
    const gap = next && isMeasured(next) ? pauseBetween(word, next) : null;
    // Words that overlap share their time.
    timing.seconds += Math.min(word.end, gap === 0 ? (next.start as number) : Infinity) - word.start;
    if (gap === null) return;
    if (gap >= minPause) {
      const othersTurn = othersStarts[sortedIndex(othersStarts, word.end)] < word.end + gap;
      if (othersTurn || gap > maxPause) return;
      timing.pauses++;
      timing.pauseSeconds += gap;
    }
    timing.seconds += gap;
  });
  return timing;
}
