// What the model reads is measured below 4 kHz, so that a voice has the same frames in a studio and on the telephone.
import { type EnergyTrack, energyTrackOf, FLOOR_DB } from './energy.js';
import type { Interval } from '../time.js';
import {
  type FrameBlock,
  HOP,
  measureBlock,
  type MeasuredBlock,
  NARROW_HOP,
  narrowed,
} from './frame-block.js';
import { frameAt, framesWithin } from './intervals.js';
import { hopPeaks, hopPowers, powerAround } from './levels.js';
import { CandidateFinder, type PitchRange } from './pitch-candidates.js';
import type { PitchOptions } from './pitch-options.js';
import { findPitchRange } from './pitch-range.js';
import { bestPath, CANDIDATES, noCandidates, type PitchTrack } from './pitch.js';
import { FULL_SCALE } from './recording.js';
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

const BLOCK_FRAMES = 1000;
/** A voice's range is judged from frames that are at least this share of its loudest. */
const LOUD_LEVEL = 0.15;

/** The samples of `count` frames from `first` on, with silence beyond the recording. */
function samplesOf(samples: Int16Array, first: number, count: number): Int16Array {
  const from = first * HOP;
  const padded = new Int16Array(count * HOP);
  padded.set(samples.subarray(Math.max(0, from), from + padded.length), Math.max(0, -from));
  return padded;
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
    return finder.find(narrowed(samplesOf(samples, frame - margin, 2 * margin)), margin * NARROW_HOP, 1);
  };
  return findPitchRange(loud, candidatesAt, options);
}

/** Each frame has its speaker's range. Where nobody or several talk, it has the first, which covers all the others. */
function rangesByFrame(
  samples: Int16Array,
  peaks: Float32Array,
  options: MeasureOptions,
): Pick<FrameBlock, 'ranges' | 'rangeIndexes'> {
  const speakers = options.speakers?.filter((speech) => speech.length > 0) ?? [];
  const rangeDuring = (speech: readonly Interval[]): PitchRange =>
    rangeOfVoice(samples, peaks, framesWithin(speech, peaks.length), options);
  const rangeIndexes = new Uint16Array(peaks.length);
  // One speaker's frames are the same with a transcript as without.
  if (speakers.length <= 1) return { ranges: [rangeDuring([{ start: 0, end: Infinity }])], rangeIndexes };
  const ranges = speakers.map(rangeDuring);
  const widest = {
    floorHz: Math.min(...ranges.map(({ floorHz }) => floorHz)),
    ceilingHz: Math.max(...ranges.map(({ ceilingHz }) => ceilingHz)),
  };
  const isTaken = new Uint8Array(peaks.length);
  speakers.forEach((speech, speaker) => {
    for (const { start, end } of speech)
      for (let frame = frameAt(start); frame < Math.min(peaks.length, frameAt(end)); frame++) {
        rangeIndexes[frame] = isTaken[frame] && rangeIndexes[frame] !== speaker + 1 ? 0 : speaker + 1;
        isTaken[frame] = 1;
      }
  });
  return { ranges: [widest, ...ranges], rangeIndexes };
}

/** The measuring of one channel, whose blocks may be done in any order. */
export interface MeasuringPlan {
  readonly blockCount: number;
  blockAt(index: number): FrameBlock;
  keep(index: number, measured: MeasuredBlock): void;
  finish(): Measurements;
}

export function planMeasuring(samples: Int16Array, options: MeasureOptions): MeasuringPlan {
  const { powers, means } = hopPowers(samples, HOP);
  const peaks = hopPeaks(samples, means, HOP);
  const frameCount = peaks.length;
  // Not the very highest, or one slammed door would turn an hour of quiet speech into silence.
  const loudPeak = Math.max(1, quantiles(peaks, 0.999)[0]);
  const { ranges, rangeIndexes } = rangesByFrame(samples, peaks, options);
  const margin = marginFor(Math.max(...ranges.map((range) => new CandidateFinder(range).windowSamples)));
  const candidates = noCandidates(frameCount);
  const bands = { low: new Float32Array(frameCount), high: new Float32Array(frameCount) };
  return {
    blockCount: Math.ceil(frameCount / BLOCK_FRAMES),
    blockAt(index) {
      const first = index * BLOCK_FRAMES;
      const own = peaks.subarray(first, first + BLOCK_FRAMES);
      return {
        samples: samplesOf(samples, first - margin, own.length + 2 * margin),
        margin,
        levels: own.map((peak, at) => Math.max(peaks[Math.max(0, first + at - 1)], peak) / loudPeak),
        powers: own.map((_, at) => powerAround(powers, first + at)),
        ranges,
        rangeIndexes: rangeIndexes.slice(first, first + BLOCK_FRAMES),
      };
    },
    keep(index, { octaves, strengths, counts, low, high }) {
      const first = index * BLOCK_FRAMES;
      candidates.octaves.set(octaves, first * CANDIDATES);
      candidates.strengths.set(strengths, first * CANDIDATES);
      candidates.counts.set(counts, first);
      bands.low.set(low, first);
      bands.high.set(high, first);
    },
    finish() {
      const wideEnergyDb = powers.map((power, frame) =>
        Math.max(
          FLOOR_DB,
          10 * Math.log10((power + (powers[frame - 1] ?? power) + 1e-3) / 2 / FULL_SCALE ** 2),
        ),
      );
      return { ...bestPath(candidates), ...energyTrackOf(bands), wideEnergyDb };
    },
  };
}

/** Pitch and energy every 10 ms, from one channel of a `Recording`. */
export function measureFrames(samples: Int16Array, options: MeasureOptions = {}): Measurements {
  const plan = planMeasuring(samples, options);
  for (let index = 0; index < plan.blockCount; index++) plan.keep(index, measureBlock(plan.blockAt(index)));
  return plan.finish();
}
