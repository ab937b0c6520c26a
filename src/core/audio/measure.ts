// What the model reads is measured below 4 kHz, so that a voice has the same frames in a studio and on the telephone.
import { EnergyTracker, FLOOR_DB, SPECTRUM_SAMPLES, type EnergyTrack } from './energy.js';
import { FRAME_SECONDS } from './frames.js';
import { PITCH_RATE_HZ, PITCH_WINDOW_SAMPLES, PitchTracker, type PitchTrack } from './pitch.js';
import { FULL_SCALE, SAMPLE_RATE_HZ } from './recording.js';
import { Resampler } from './resample.js';
import { quantiles } from './statistics.js';

/** One channel in physical units. Frame `i` is centred on `i * FRAME_SECONDS`. */
export interface Measurements extends PitchTrack, EnergyTrack {
  /** Decibels below full scale with the band above 4 kHz included, which tells an "s" from a pause. */
  readonly wideEnergyDb: Float32Array;
}

const HOP = SAMPLE_RATE_HZ * FRAME_SECONDS;
const NARROW_HOP = PITCH_RATE_HZ * FRAME_SECONDS;
const BLOCK_FRAMES = 1000;
/** Frames on each side of a block, to cover the window and the resampler's filter. */
const MARGIN_FRAMES = 3;

/** The peak and the power of the 10 ms that start at each frame's centre, without any constant offset. */
function hopLevels(samples: ArrayLike<number>, hop: number): { peaks: Float32Array; powers: Float32Array } {
  const peaks = new Float32Array(Math.ceil(samples.length / hop));
  const powers = new Float32Array(peaks.length);
  for (let frame = 0; frame < peaks.length; frame++) {
    const first = frame * hop;
    const end = Math.min(samples.length, first + hop);
    let sum = 0;
    let squares = 0;
    let lowest = samples[first];
    let highest = lowest;
    for (let index = first; index < end; index++) {
      const value = samples[index];
      sum += value;
      squares += value * value;
      if (value < lowest) lowest = value;
      if (value > highest) highest = value;
    }
    const mean = sum / (end - first);
    peaks[frame] = Math.max(highest - mean, mean - lowest);
    powers[frame] = Math.max(0, squares / (end - first) - mean * mean);
  }
  return { peaks, powers };
}

function powerAround(powers: Float32Array, frame: number): number {
  return (
    (powers[frame - 1] ?? 0) + powers[frame] + 0.2 * ((powers[frame - 2] ?? 0) + (powers[frame + 1] ?? 0))
  );
}

/** The frames from `first` on at the lower rate, with the margins, and silence beyond the recording. */
function narrowBlock(samples: Int16Array, first: number, count: number): Float32Array {
  const from = (first - MARGIN_FRAMES) * HOP;
  const padded = new Int16Array((count + 2 * MARGIN_FRAMES) * HOP);
  padded.set(samples.subarray(Math.max(0, from), from + padded.length), Math.max(0, -from));
  return new Resampler(SAMPLE_RATE_HZ, PITCH_RATE_HZ).push(padded);
}

/** Pitch and energy every 10 ms, from one channel of a `Recording`. */
export function measureFrames(samples: Int16Array): Measurements {
  const { peaks, powers } = hopLevels(samples, HOP);
  const frameCount = peaks.length;
  // Not the very highest, or one slammed door would turn an hour of quiet speech into silence.
  const loudPeak = Math.max(1, quantiles(peaks, 0.999)[0]);
  const pitch = new PitchTracker(frameCount);
  const energy = new EnergyTracker(frameCount);

  for (let first = 0; first < frameCount; first += BLOCK_FRAMES) {
    const count = Math.min(BLOCK_FRAMES, frameCount - first);
    const narrow = narrowBlock(samples, first, count);
    const narrowPowers = hopLevels(narrow, NARROW_HOP).powers;
    for (let frame = first; frame < first + count; frame++) {
      const inBlock = frame - first + MARGIN_FRAMES;
      const around = (width: number): Float32Array =>
        narrow.subarray(inBlock * NARROW_HOP - width / 2, inBlock * NARROW_HOP + width / 2);
      const level = Math.max(peaks[Math.max(0, frame - 1)], peaks[frame]) / loudPeak;
      const bandShare = Math.min(1, powerAround(narrowPowers, inBlock) / (powerAround(powers, frame) + 1e-9));
      pitch.addFrame(frame, around(PITCH_WINDOW_SAMPLES), level, bandShare);
      energy.addFrame(frame, around(SPECTRUM_SAMPLES));
    }
  }
  const wideEnergyDb = powers.map((power, frame) =>
    Math.max(FLOOR_DB, 10 * Math.log10((power + (powers[frame - 1] ?? power) + 1e-3) / 2 / FULL_SCALE ** 2)),
  );
  return { ...pitch.bestPath(), ...energy.finish(), wideEnergyDb };
}
