// What Soto et al. 2013 measure of each word. None of it needs the spelling. NaN is unknown.
import sortedIndex from 'lodash-es/sortedIndex.js';
import { frameAt, isTimed } from '../../core/audio/intervals.js';
import type { Measurements } from '../../core/audio/measure.js';
import { JITTER_SECONDS } from '../../core/segment/times.js';
import type { Interval, MaybeTimed } from '../../core/time.js';

const contourMeasures = ['Mean', 'Maximum', 'Minimum', 'Deviation', 'Slope', 'Reset'] as const;

/** Each group's measures. The first is known if any is. */
export const GROUPS = {
  pause: ['pause', 'pauseRank'],
  duration: ['duration', 'durationChange'],
  pitch: contourMeasures.map((measure) => `pitch${measure}` as const),
  intensity: contourMeasures.map((measure) => `intensity${measure}` as const),
} as const;
export type Group = keyof typeof GROUPS;
export const GROUP_NAMES = Object.keys(GROUPS) as Group[];
export const MEASURES = Object.values(GROUPS).flat();
export type Measure = (typeof MEASURES)[number];

/** For each measure, a value for each word, in units that keep most values within ±2. */
export type WordMeasures = Record<Measure, Float32Array>;

export type Sound = Pick<Measurements, 'f0Hz' | 'energyDb'>;

/** A longer pause says no more, and the end of speech counts as this long. */
const LONGEST_PAUSE_SECONDS = 3;
const PAUSE_UNIT_SECONDS = 0.05;
const USUAL_WORD_SECONDS = 0.2;
const DURATION_RANGE_SECONDS = [0.02, 3];
const USUAL_F0_HZ = 160;
const UNITS_PER_OCTAVE = 2;
const DB_PER_UNIT = 10;

/** The time until the speaker's next word. A clock that starts again means another recording. */
export function pauseSeconds(words: readonly MaybeTimed[], position: number): number {
  const { start, end } = words[position];
  const next = position + 1 < words.length ? (words[position + 1].start ?? NaN) : Infinity;
  if (next < (start ?? NaN) - JITTER_SECONDS) return LONGEST_PAUSE_SECONDS;
  return Math.min(LONGEST_PAUSE_SECONDS, Math.max(0, next - (end ?? NaN)));
}

/** How rare a pause this long is for the speaker: readers seldom pause within a phrase, and talkers often do. */
function ranksOf(pauses: Float32Array): Float32Array {
  const sorted = pauses.filter((pause) => !Number.isNaN(pause)).sort();
  return pauses.map((pause) =>
    Number.isNaN(pause) ? NaN : -Math.log(1 - sortedIndex(sorted, pause) / sorted.length),
  );
}

function logDuration(word: MaybeTimed): number {
  // No word takes no time: a recogniser that says so did not know.
  if (!isTimed(word) || word.end === word.start) return NaN;
  const [shortest, longest] = DURATION_RANGE_SECONDS;
  return Math.log(Math.min(longest, Math.max(shortest, word.end - word.start)) / USUAL_WORD_SECONDS);
}

function meanOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** The known values in a word. One whose times are wrong may span the whole recording, so only its end is read. */
function valuesIn(
  { start, end }: Interval,
  frames: Float32Array,
  scale: (value: number) => number,
): number[] {
  const values: number[] = [];
  const last = Math.min(frames.length, frameAt(end));
  for (let frame = frameAt(Math.max(start, end - DURATION_RANGE_SECONDS[1])); frame < last; frame++) {
    const value = scale(frames[frame]);
    if (Number.isFinite(value)) values.push(value);
  }
  return values;
}

/** The slope is from the word's first half to its second, and the reset from there to the next word's first half. */
function measureContour(
  measures: WordMeasures,
  group: 'pitch' | 'intensity',
  valuesOf: (position: number) => number[],
): void {
  let lastHalf = NaN;
  for (let position = 0; position < measures.pause.length; position++) {
    const values = valuesOf(position);
    const firstHalf = meanOf(values.slice(0, Math.ceil(values.length / 2)));
    if (position > 0) measures[`${group}Reset`][position - 1] = firstHalf - lastHalf;
    lastHalf = meanOf(values.slice(values.length >> 1));
    if (values.length === 0) continue;
    const mean = meanOf(values);
    measures[`${group}Mean`][position] = mean;
    measures[`${group}Maximum`][position] = Math.max(...values);
    measures[`${group}Minimum`][position] = Math.min(...values);
    measures[`${group}Deviation`][position] = Math.sqrt(meanOf(values.map((value) => (value - mean) ** 2)));
    measures[`${group}Slope`][position] = lastHalf - firstHalf;
  }
}

/** One speaker's words in one recording. Without `sound`, pitch and intensity are unknown. */
export function measureWords(words: readonly MaybeTimed[], sound?: Sound): WordMeasures {
  const measures = Object.fromEntries(
    MEASURES.map((measure) => [measure, new Float32Array(words.length).fill(NaN)]),
  ) as WordMeasures;
  words.forEach((word, position) => {
    measures.pause[position] = Math.log1p(pauseSeconds(words, position) / PAUSE_UNIT_SECONDS) / 2;
    measures.duration[position] = logDuration(word);
    if (position > 0)
      measures.durationChange[position] = measures.duration[position] - measures.duration[position - 1];
  });
  measures.pauseRank = ranksOf(measures.pause);
  if (!sound) return measures;
  const reader = (frames: Float32Array, scale: (value: number) => number) => (position: number) => {
    const word = words[position];
    return isTimed(word) ? valuesIn(word, frames, scale) : [];
  };
  measureContour(
    measures,
    'pitch',
    reader(sound.f0Hz, (hz) => UNITS_PER_OCTAVE * Math.log2(hz / USUAL_F0_HZ)),
  );
  measureContour(
    measures,
    'intensity',
    reader(sound.energyDb, (db) => db / DB_PER_UNIT),
  );

  // A recording's gain says nothing of speech, so even raw levels count from the speaker's mean.
  const level = meanOf([...measures.intensityMean].filter(Number.isFinite));
  for (const measure of ['intensityMean', 'intensityMaximum', 'intensityMinimum'] as const)
    measures[measure] = measures[measure].map((value) => value - level);
  return measures;
}

/** For times in which words swallow pauses: that two words touch then says nothing. */
export function withHiddenPauses(measures: WordMeasures): WordMeasures {
  const hide = (values: Float32Array): Float32Array =>
    values.map((value, word) => (measures.pause[word] > 0 ? value : NaN));
  return { ...measures, pause: hide(measures.pause), pauseRank: hide(measures.pauseRank) };
}
