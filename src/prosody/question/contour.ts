// An utterance's F0 as the question models read it.
import mean from 'lodash-es/mean.js';
import type { Measurements } from '../../core/audio/measure.js';
import { quantiles } from '../../core/audio/statistics.js';
import { cleanPitch } from '../../core/audio/prosody/pitch-contour.js';
import { fillGaps, smooth, valueAt } from '../../core/audio/prosody/signal.js';

/** Semitones, one a frame, from an utterance's first voiced frame to its last, with no gaps. */
export type Contour = Float64Array;

export const CONTOUR_STEPS = 32;
/** The ending at a fixed rate, and the whole utterance stretched to the same length. */
export const CONTOUR_VIEWS = 2;
export const ENDING_STEP_FRAMES = 3;
/** 150 ms. */
export const FINAL_RISE_FRAMES = 15;

const SEMITONES_PER_UNIT = 4;
/** A room's echo holds the last pitch steady after the voice has stopped. It is at least this much quieter. */
const ECHO_DB = 15;

/** From Hz a frame, with 0 where it is unvoiced, to semitones above 1 Hz. Null if no frame is voiced. */
export function contourOf(f0Hz: ArrayLike<number>): Contour | null {
  const pitch = cleanPitch(f0Hz);
  const voiced = pitch.subarray(pitch.findIndex(Number.isFinite), pitch.findLastIndex(Number.isFinite) + 1);
  return voiced.length > 0 ? smooth(fillGaps(voiced), 5) : null;
}

/** The contour of the frames from `start` up to `end`, without the echo that follows it. */
export function heardContour(
  measured: Pick<Measurements, 'f0Hz' | 'energyDb'>,
  start = 0,
  end?: number,
): Contour | null {
  const f0Hz = measured.f0Hz.subarray(start, end);
  const voicedDb = measured.energyDb.slice(start, end).map((db, at) => (f0Hz[at] > 0 ? db : -Infinity));
  const loudest = voicedDb.reduce((most, db) => Math.max(most, db), -Infinity);
  return contourOf(f0Hz.subarray(0, voicedDb.findLastIndex((db) => db > loudest - ECHO_DB) + 1));
}

const median = (values: ArrayLike<number>): number => quantiles(values, 0.5)[0];

/** One speaker's contours, in semitones above their usual pitch: the median of the contours' medians. */
export function againstUsualPitch(contours: readonly Contour[]): Contour[] {
  const usual = median(contours.map(median));
  return contours.map((contour) => contour.map((semitones) => semitones - usual));
}

/** How far the ending lies above `level`, in semitones. */
export function finalRise(contour: Contour, level = median(contour)): number {
  return mean(contour.subarray(-FINAL_RISE_FRAMES)) - level;
}

/** `CONTOUR_STEPS` values for each view. A `tempo` above 1 reads the ending as if it were spoken faster. */
export function contourViews(contour: Contour, tempo = 1): Float32Array {
  const last = contour.length - 1;
  const views = new Float32Array(CONTOUR_VIEWS * CONTOUR_STEPS);
  for (let step = 0; step < CONTOUR_STEPS; step++) {
    const ending = last - (CONTOUR_STEPS - 1 - step) * ENDING_STEP_FRAMES * tempo;
    views[step] = ending < 0 ? 0 : valueAt(contour, ending) / SEMITONES_PER_UNIT;
    views[CONTOUR_STEPS + step] = valueAt(contour, (last * step) / (CONTOUR_STEPS - 1)) / SEMITONES_PER_UNIT;
  }
  return views;
}
