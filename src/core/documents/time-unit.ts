// Files seldom say whether their times are seconds or milliseconds. A word lasts about 0.3 s, so the times show which.
import type { MaybeTimed } from '../time.js';
import { roundTime } from './stretches.js';
import type { Stretch } from './transcript.js';

/** Whisper can stretch one word over its whole window of 30 s, but no further. */
export const MIN_MILLISECONDS_A_WORD = 31;

/** The median time for a word, or 0 if it is unknown. */
export function timePerWord(
  spans: readonly MaybeTimed[],
  wordsIn: (position: number) => number = () => 1,
): number {
  const durations = spans
    .map(
      ({ start, end }, position) =>
        ((end ?? spans[position + 1]?.start ?? NaN) - (start ?? NaN)) / wordsIn(position),
    )
    .filter((duration) => duration > 0);
  return Float64Array.from(durations).sort()[durations.length >> 1] ?? 0;
}

export function isInMilliseconds(stretches: readonly Stretch[]): boolean {
  const isWhole = ({ start, end }: MaybeTimed): boolean => (start ?? 0) % 1 === 0 && (end ?? 0) % 1 === 0;
  if (!stretches.every((stretch) => stretch.words.every(isWhole))) return false;
  const perWord =
    timePerWord(stretches.flatMap(({ words }) => words)) ||
    (stretches.every(isWhole) ? timePerWord(stretches, (position) => stretches[position].words.length) : 0);
  return perWord >= MIN_MILLISECONDS_A_WORD;
}

export function toSeconds<Span extends MaybeTimed>(span: Span): Span {
  const { start, end } = span;
  return {
    ...span,
    ...(start && { start: roundTime(start / 1000) }),
    ...(end && { end: roundTime(end / 1000) }),
  };
}

export const stretchInSeconds = (stretch: Stretch): Stretch => ({
  ...toSeconds(stretch),
  words: stretch.words.map(toSeconds),
});
