// Which stretches of a transcript need times, and where in the recording to look for each.
import sumBy from 'lodash-es/sumBy.js';
import { isTimed } from './intervals.js';
import type { Stretch } from '../documents/transcript.js';
import { spokenIndices } from './spoken.js';
import type { Interval } from '../time.js';

/** A stray untimed line is not worth loading the aligner for. */
const MIN_UNTIMED_SHARE = 0.1;
/** The times of cues and segments are rough. */
const MARGIN_SECONDS = 1;
const MAX_OVERLAP_SECONDS = 0.05;

/** Stretches that follow one another on one channel, somewhere between `start` and `end`. */
export interface UntimedRegion extends Interval {
  readonly channel?: number;
  readonly positions: readonly number[];
}

const lacksTimes = ({ words }: Stretch): boolean =>
  words.every(({ start, end }) => (start ?? end ?? null) === null) && spokenIndices(words).length > 0;

function follows(previous: Stretch, next: Stretch): boolean {
  if (!isTimed(previous) || !isTimed(next)) return !isTimed(previous) && !isTimed(next);
  const gap = next.start - previous.end;
  const inOrder =
    previous.speaker === next.speaker ? next.start >= previous.start : gap >= -MAX_OVERLAP_SECONDS;
  return inOrder && gap < 2 * MARGIN_SECONDS;
}

function runsOf(stretches: readonly Stretch[], positions: readonly number[]): number[][] {
  const runs: number[][] = [];
  let previous: Stretch | undefined;
  for (const position of positions) {
    const stretch = stretches[position];
    if (lacksTimes(stretch)) {
      if (previous && follows(previous, stretch)) runs[runs.length - 1].push(position);
      else runs.push([position]);
      previous = stretch;
    } else if (stretch.words.some(isTimed)) previous = undefined;
  }
  return runs;
}

export function untimedRegions(stretches: readonly Stretch[], totalSeconds: number): UntimedRegion[] {
  const wordCount = (some: readonly Stretch[]): number => sumBy(some, ({ words }) => words.length);
  if (wordCount(stretches.filter(lacksTimes)) < MIN_UNTIMED_SHARE * wordCount(stretches)) return [];
  const timesOf = (stretch: Stretch): Interval[] => [stretch, ...stretch.words].filter(isTimed);

  return [...new Set(stretches.map(({ channel }) => channel))].flatMap((channel) => {
    const onChannel = [...stretches.keys()].filter((position) => stretches[position].channel === channel);
    const nearest = (from: number, step: 1 | -1): Interval[] => {
      for (let position = from + step; stretches[position]; position += step) {
        const times = stretches[position].channel === channel ? timesOf(stretches[position]) : [];
        if (times.length > 0) return times;
      }
      return [];
    };
    return runsOf(stretches, onChannel).map((positions) => {
      const [first, last] = [positions[0], positions[positions.length - 1]];
      const start = stretches[first].start ?? nearest(first, -1).at(-1)?.end ?? 0;
      const end = stretches[last].end ?? nearest(last, 1).at(0)?.start ?? totalSeconds;
      const within = (seconds: number): number => Math.max(0, Math.min(totalSeconds, seconds));
      return {
        channel,
        positions,
        start: within(start - MARGIN_SECONDS),
        end: within(Math.max(start, end) + MARGIN_SECONDS),
      };
    });
  });
}
