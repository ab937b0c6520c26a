// What the model reads is measured below 4 kHz, so that a voice has the same frames in a studio and on the telephone.
import { EnergyTracker, FLOOR_DB, type EnergyTrack } from './energy.js';
import { FRAME_SECONDS } from './frames.js';
import type { Interval } from '../time.js';
import { frameAt, framesWithin } from './intervals.js';
import { CandidateFinder, PITCH_RATE_HZ, type PitchRange } from './pitch-candidates.js';
import type { PitchOptions } from './pitch-options.js';
import { findPitchRange } from './pitch-range.js';
import { PitchTracker, type PitchTrack } from './pitch.js';
import { FULL_SCALE, SAMPLE_RATE_HZ } from './recording.js';
import { Resampler } from './resample.js';
import { quantiles } from './statistics.js';

/** One channel in physical units. Frame `i` is centred on `i * FRAME_SECONDS`. */
export interface Measurements extends PitchTrack, EnergyTrack {
  /** Decibels below full scale with the band above 4 kHz included, which tells an "s" from a pause. */
  readonly wideEnergyDb: Float32Array;
}

export interface MeasureOptions extends PitchOptions {
  /** When each speaker on the channel talks, so that each has a pitch range of their own. */
  readonly speakers?: readonly (readonly Interval[])[];
}

const HOP = SAMPLE_RATE_HZ * FRAME_SECONDS;
const NARROW_HOP = PITCH_RATE_HZ * FRAME_SECONDS;
const BLOCK_FRAMES = 1000;
/** A voice's range is judged from frames that are at least this share of its loudest. */
const LOUD_LEVEL = 0.15;

/** The power of the 10 ms that start at each frame's centre, without any constant offset, and that offset. */
function hopPowers(samples: Int16Array | Float32Array, hop: number): Record<'powers' | 'means', Float32Array> {
  const powers = new Float32Array(Math.ceil(samples.length / hop));
  const means = new Float32Array(powers.length);
  for (let frame = 0; frame < powers.length; frame++) {
    const first = frame * hop;
    const end = Math.min(samples.length, first + hop);
    let sum = 0;
    let squares = 0;
    for (let index = first; index < end; index++) {
      const value = samples[index];
      sum += value;
      squares += value * value;
    }
    const mean = (means[frame] = sum / (end - first));
    powers[frame] = Math.max(0, squares / (end - first) - mean * mean);
  }
  return { powers, means };
}

/** How far the same 10 ms stray from their mean. */
function hopPeaks(samples: Int16Array, means: Float32Array): Float32Array {
  return means.map((mean, frame) => {
    const end = Math.min(samples.length, (frame + 1) * HOP);
    let lowest = samples[frame * HOP];
    let highest = lowest;
    for (let index = frame * HOP; index < end; index++) {
      // Sign bits in place of branches, which the processor would often guess wrong.
      const below = samples[index] - lowest;
      const above = highest - samples[index];
      lowest += below & (below >> 31);
      highest -= above & (above >> 31);
    }
    return Math.max(highest - mean, mean - lowest);
  });
}

function powerAround(powers: Float32Array, frame: number): number {
  return (
    (powers[frame - 1] ?? 0) + powers[frame] + 0.2 * ((powers[frame - 2] ?? 0) + (powers[frame + 1] ?? 0))
  );
}

/** The frames from `first` on at the lower rate, with silence beyond the recording. */
function narrowFrames(samples: Int16Array, first: number, count: number): Float32Array {
  const from = first * HOP;
  const padded = new Int16Array(count * HOP);
  padded.set(samples.subarray(Math.max(0, from), from + padded.length), Math.max(0, -from));
  return new Resampler(SAMPLE_RATE_HZ, PITCH_RATE_HZ).push(padded);
}

/** The frames on each side of a centre that cover a window and the resampler's filter. */
const marginFor = (windowSamples: number): number =>
  Math.max(2, Math.ceil(windowSamples / 2 / NARROW_HOP)) + 1;

/** `chosen` is 1 for the frames in which the voice is heard. */
function rangeOfVoice(
  samples: Int16Array,
  peaks: Float32Array,
  chosen: Uint8Array,
  options: PitchOptions,
): PitchRange {
  const [loudPeak] = quantiles(
    peaks.filter((_, frame) => chosen[frame]),
    0.98,
  );
  const loud: number[] = [];
  for (let frame = 0; frame < peaks.length; frame++)
    if (chosen[frame] && peaks[frame] > LOUD_LEVEL * loudPeak) loud.push(frame);
  const candidatesAt = (frame: number, finder: CandidateFinder): number => {
    const margin = marginFor(finder.windowSamples);
    return finder.find(narrowFrames(samples, frame - margin, 2 * margin), margin * NARROW_HOP, 1);
  };
  return findPitchRange(loud, candidatesAt, options);
}

/** For each frame, a finder for its speaker's range. Where nobody or several talk, it covers all their ranges. */
function findersByFrame(
  samples: Int16Array,
  peaks: Float32Array,
  options: MeasureOptions,
): CandidateFinder[] {
  const speakers = options.speakers?.filter((speech) => speech.length > 0) ?? [];
  const rangeDuring = (speech: readonly Interval[]): PitchRange =>
    rangeOfVoice(samples, peaks, framesWithin(speech, peaks.length), options);
  // One speaker's frames are the same with a transcript as without.
  const ranges =
    speakers.length > 1 ? speakers.map(rangeDuring) : [rangeDuring([{ start: 0, end: Infinity }])];
  const widest = new CandidateFinder({
    floorHz: Math.min(...ranges.map(({ floorHz }) => floorHz)),
    ceilingHz: Math.max(...ranges.map(({ ceilingHz }) => ceilingHz)),
  });
  const finders = Array<CandidateFinder>(peaks.length).fill(widest);
  if (ranges.length === 1) return finders;
  const isTaken = new Uint8Array(peaks.length);
  speakers.forEach((speech, speaker) => {
    const own = new CandidateFinder(ranges[speaker]);
    for (const { start, end } of speech)
      for (let frame = frameAt(start); frame < Math.min(peaks.length, frameAt(end)); frame++) {
        finders[frame] = isTaken[frame] && finders[frame] !== own ? widest : own;
        isTaken[frame] = 1;
      }
  });
  return finders;
}

/** Pitch and energy every 10 ms, from one channel of a `Recording`. */
export function measureFrames(samples: Int16Array, options: MeasureOptions = {}): Measurements {
  const { powers, means } = hopPowers(samples, HOP);
  const peaks = hopPeaks(samples, means);
  const frameCount = peaks.length;
  // Not the very highest, or one slammed door would turn an hour of quiet speech into silence.
  const loudPeak = Math.max(1, quantiles(peaks, 0.999)[0]);
  const finders = findersByFrame(samples, peaks, options);
  const margin = marginFor(finders.reduce((most, { windowSamples }) => Math.max(most, windowSamples), 0));
  const pitch = new PitchTracker(frameCount);
  const energy = new EnergyTracker(frameCount);

  for (let first = 0; first < frameCount; first += BLOCK_FRAMES) {
    const count = Math.min(BLOCK_FRAMES, frameCount - first);
    const narrow = narrowFrames(samples, first - margin, count + 2 * margin);
    const narrowPowers = hopPowers(narrow, NARROW_HOP).powers;
    for (let frame = first; frame < first + count; frame++) {
      const inBlock = frame - first + margin;
      const centre = inBlock * NARROW_HOP;
      const level = Math.max(peaks[Math.max(0, frame - 1)], peaks[frame]) / loudPeak;
      const bandShare = Math.min(1, powerAround(narrowPowers, inBlock) / (powerAround(powers, frame) + 1e-9));
      if (pitch.addLevel(frame, level, bandShare))
        pitch.addCandidates(frame, finders[frame], finders[frame].find(narrow, centre, bandShare));
      energy.addFrame(frame, narrow, centre);
    }
  }
  const wideEnergyDb = powers.map((power, frame) =>
    Math.max(FLOOR_DB, 10 * Math.log10((power + (powers[frame - 1] ?? power) + 1e-3) / 2 / FULL_SCALE ** 2)),
  );
  return { ...pitch.bestPath(), ...energy.finish(), wideEnergyDb };
}
