// Whether timed words can belong to a recording, judged with no model: words sound, and pauses do not.
import { frameAt } from './intervals.js';
import type { Interval } from '../time.js';

const MIN_SOUNDING_IN_WORDS = 0.45;
/** In a recording of something else, some words fall wholly in its pauses. */
const SILENT_WORD = { soundingShare: 0.2, minSeconds: 0.05, minCount: 3, maxShare: 0.07 };
const MIN_VOICED_IN_WORDS = 0.02;
/** Longer gaps may hold speech that the transcript leaves out. */
const GAP_SECONDS = { min: 0.2, max: 2 };
const GAP_EDGE_SECONDS = 0.05;
const MIN_GAPS = 10;
/** In a recording of something else, gaps sound as often as words do. */
const MAX_GAP_TO_WORD_RATIO = 0.9;

/** The mean over the intervals of the share of their frames that are not 0. */
function shareIn(values: Uint8Array | Float32Array, intervals: readonly Interval[]): number {
  const shares = intervals
    .map(({ start, end }) => values.subarray(frameAt(start), frameAt(end)))
    .filter((frames) => frames.length > 0)
    .map((frames) => frames.filter(Boolean).length / frames.length);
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
  { sounding, f0Hz }: { sounding: Uint8Array; f0Hz: Float32Array },
  own: readonly Interval[],
  all: readonly Interval[],
): boolean {
  const inWords = shareIn(sounding, own);
  if (inWords < MIN_SOUNDING_IN_WORDS || shareIn(f0Hz, own) < MIN_VOICED_IN_WORDS) return false;
  const silent = own.filter(
    (word) =>
      word.end - word.start > SILENT_WORD.minSeconds && shareIn(sounding, [word]) < SILENT_WORD.soundingShare,
  );
  if (silent.length >= Math.max(SILENT_WORD.minCount, SILENT_WORD.maxShare * own.length)) return false;
  const gaps = gapsBetween(all);
  return gaps.length < MIN_GAPS || !(shareIn(sounding, gaps) > MAX_GAP_TO_WORD_RATIO * inWords);
}
