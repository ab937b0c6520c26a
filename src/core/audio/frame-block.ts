// The costly part of measuring, for a few seconds of sound. It takes and gives plain data, so any process can do it.
import { addBandPowers, type BandPowers } from './energy.js';
import { FRAME_SECONDS } from './frames.js';
import { hopPowers, powerAround } from './levels.js';
import { CandidateFinder, PITCH_RATE_HZ, type PitchRange } from './pitch-candidates.js';
import { addCandidates, addLevel, type Candidates, noCandidates } from './pitch.js';
import { SAMPLE_RATE_HZ } from './recording.js';
import { Resampler } from './resample.js';

export const HOP = SAMPLE_RATE_HZ * FRAME_SECONDS;
export const NARROW_HOP = PITCH_RATE_HZ * FRAME_SECONDS;

export interface FrameBlock {
  /** Those of the frames, and of `margin` more frames on each side. */
  readonly samples: Int16Array;
  readonly margin: number;
  /** Each frame's peak as a share of the recording's, and the power around it. */
  readonly levels: Float32Array;
  readonly powers: Float32Array;
  readonly ranges: readonly PitchRange[];
  /** Each frame's place in `ranges`. */
  readonly rangeIndexes: Uint16Array;
}

export interface MeasuredBlock extends Candidates, BandPowers {}

export const narrowed = (samples: Int16Array): Float32Array =>
  new Resampler(SAMPLE_RATE_HZ, PITCH_RATE_HZ).push(samples);

export function measureBlock(block: FrameBlock): MeasuredBlock {
  const { samples, margin, levels, powers, ranges, rangeIndexes } = block;
  const finders: CandidateFinder[] = [];
  const narrow = narrowed(samples);
  const narrowPowers = hopPowers(narrow, NARROW_HOP).powers;
  const candidates = noCandidates(levels.length);
  const bands = { low: new Float32Array(levels.length), high: new Float32Array(levels.length) };
  for (let frame = 0; frame < levels.length; frame++) {
    const centre = (frame + margin) * NARROW_HOP;
    const bandShare = Math.min(1, powerAround(narrowPowers, frame + margin) / (powers[frame] + 1e-9));
    if (addLevel(candidates, frame, levels[frame], bandShare)) {
      const finder = (finders[rangeIndexes[frame]] ??= new CandidateFinder(ranges[rangeIndexes[frame]]));
      addCandidates(candidates, frame, finder, finder.find(narrow, centre, bandShare));
    }
    addBandPowers(bands, frame, narrow, centre);
  }
  return { ...candidates, ...bands };
}
