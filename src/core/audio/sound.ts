import { framesWithin } from './intervals.js';
import type { Measurements } from './measure.js';
import { quantiles } from './statistics.js';
import type { Interval } from '../time.js';

/** A pause is this far below the speaker's loud frames, or else close to the noise of the channel. */
const PAUSE_DEPTH_DB = 35;
const NOISE_MARGIN_DB = 6;
const MIN_PAUSE_DEPTH_DB = 15;

/** Digital silence, as between edits, says nothing of the noise during speech, and is left out. */
export function noiseDbOf({ wideEnergyDb }: Measurements): number {
  return quantiles(
    wideEnergyDb.filter((level) => level > -90),
    0.05,
  )[0];
}

/** 1 for each frame that is louder than a pause, for a speaker who talks during `speech`. */
export function soundingFrames(measured: Measurements, speech: readonly Interval[]): Uint8Array {
  const { wideEnergyDb } = measured;
  const spoken = framesWithin(speech, wideEnergyDb.length);
  const [loudDb] = quantiles(
    wideEnergyDb.filter((_, frame) => spoken[frame]),
    0.95,
  );
  const thresholdDb = Math.min(
    loudDb - MIN_PAUSE_DEPTH_DB,
    Math.max(loudDb - PAUSE_DEPTH_DB, noiseDbOf(measured) + NOISE_MARGIN_DB),
  );
  return new Uint8Array(wideEnergyDb.length).map((_, frame) => Number(wideEnergyDb[frame] > thresholdDb));
}
