// Whether timed words can belong to a recording, judged with no model: words sound, and pauses do not.
import { frameAt, type Interval } from '../audio/intervals.js';

const MIN_SOUNDING_IN_WORDS = 0.45;
/** Longer gaps may hold speech that the transcript leaves out. */
const GAP_SECONDS = { min: 0.2, max: 2 };
const GAP_EDGE_SECONDS = 0.05;
const MIN_GAPS = 4;
/** In a recording of something else, gaps sound as often as words do. */
const MAX_GAP_TO_WORD_RATIO = 0.8;

function soundingShare(sounding: Uint8Array, intervals: readonly Interval[]): number {
  const shares = intervals
    .map(({ start, end }) => sounding.subarray(frameAt(start), frameAt(end)))
    .filter((frames) => frames.length > 0)
    .map((frames) => frames.reduce((sum, sounds) => sum + sounds, 0) / frames.length);
  return shares.reduce((sum, share) => sum + share, 0) / shares.length;
}

function gapsBetween(speech: readonly Interval[]): Interval[] {
  const gaps: Interval[] = [];
  let lastEnd = -Infinity;
  for (const { start, end } of speech.toSorted((a, b) => a.start - b.start)) {
    if (start - lastEnd >= GAP_SECONDS.min && start - lastEnd <= GAP_SECONDS.max)
      gaps.push({ start: lastEnd + GAP_EDGE_SECONDS, end: start - GAP_EDGE_SECONDS });
    lastEnd = Math.max(lastEnd, end);
  }
  return gaps;
}

/** `own` is one speaker's words, and `all` those of everyone who is heard on the channel. */
export function matchesSound(
  sounding: Uint8Array,
  own: readonly Interval[],
  all: readonly Interval[],
): boolean {
  const inWords = soundingShare(sounding, own);
  if (inWords < MIN_SOUNDING_IN_WORDS) return false;
  const gaps = gapsBetween(all);
  return gaps.length < MIN_GAPS || !(soundingShare(sounding, gaps) > MAX_GAP_TO_WORD_RATIO * inWords);
}
