// Boersma's (1993) pitch tracker: candidates from each frame's autocorrelation, then the best path through them.
import { autocorrelate, TRANSFORM_SAMPLES } from './autocorrelate.js';

export const PITCH_RATE_HZ = 8_000;
const MIN_F0_HZ = 75;
const MAX_F0_HZ = 600;
/** Three periods of the lowest pitch. */
export const PITCH_WINDOW_SAMPLES = (3 * PITCH_RATE_HZ) / MIN_F0_HZ;

const SILENCE_THRESHOLD = 0.03;
const VOICING_THRESHOLD = 0.45;
const OCTAVE_COST = 0.01;
const OCTAVE_JUMP_COST = 0.35;
const VOICING_CHANGE_COST = 0.14;

/** The first candidate of every frame is "unvoiced". */
const CANDIDATES = 7;
const MIN_LAG = Math.floor(PITCH_RATE_HZ / MAX_F0_HZ);
const MAX_LAG = Math.ceil(PITCH_RATE_HZ / MIN_F0_HZ);
/** A peak is placed between lags by a sinc over this many on each side, at this many steps a lag. */
const SINC_LAGS = 4;
const SINC_STEPS = 4;
const LAGS = 2 * Math.ceil((MAX_LAG + SINC_LAGS + 2) / 2);

const taper = Float64Array.from(
  { length: PITCH_WINDOW_SAMPLES },
  (_, index) => Math.sin((Math.PI * (index + 0.5)) / PITCH_WINDOW_SAMPLES) ** 2,
);
const sincWeights = Float64Array.from({ length: SINC_STEPS * 2 * SINC_LAGS }, (_, index) => {
  const step = Math.floor(index / (2 * SINC_LAGS));
  const angle = Math.PI * ((index % (2 * SINC_LAGS)) - SINC_LAGS + 1 - step / SINC_STEPS);
  return angle === 0 ? 1 : (Math.sin(angle) / angle) * Math.cos(angle / (2 * SINC_LAGS + 1)) ** 2;
});

const windowed = new Float64Array(TRANSFORM_SAMPLES);
const correlation = new Float64Array(LAGS);

windowed.set(taper);
autocorrelate(windowed, correlation);
const taperCorrection = correlation.map((value) => correlation[0] / value);

/** The correlation at `step / SINC_STEPS` lags. */
function interpolate(step: number): number {
  const first = ((step / SINC_STEPS) | 0) - SINC_LAGS + 1;
  const weights = (step % SINC_STEPS) * 2 * SINC_LAGS;
  let sum = 0;
  for (let tap = 0; tap < 2 * SINC_LAGS; tap++) sum += correlation[first + tap] * sincWeights[weights + tap];
  return sum;
}

export interface PitchTrack {
  /** 0 where the frame is unvoiced. */
  readonly f0Hz: Float32Array;
  /** How periodic a voiced frame is, up to 1; 0 where it is unvoiced. */
  readonly voicing: Float32Array;
}

/** Takes every frame in turn, then decides all of them together. */
export class PitchTracker {
  private readonly octaves: Float32Array;
  private readonly strengths: Float32Array;
  private readonly counts: Uint8Array;

  constructor(private readonly frameCount: number) {
    this.octaves = new Float32Array(frameCount * CANDIDATES);
    this.strengths = new Float32Array(frameCount * CANDIDATES);
    this.counts = new Uint8Array(frameCount).fill(1);
  }

  /**
   * `level` is the frame's peak as a share of the recording's. `bandShare` is the share of its power that
   * `samples` still hold: what the lower rate took away was hiss, and counts against voicing.
   */
  addFrame(frame: number, samples: Float32Array, level: number, bandShare: number): void {
    const quietness = Math.max(0, 2 - (level * (1 + VOICING_THRESHOLD)) / SILENCE_THRESHOLD);
    this.strengths[frame * CANDIDATES] = VOICING_THRESHOLD + quietness;
    if (VOICING_THRESHOLD + quietness > bandShare + 2 * VOICING_CHANGE_COST) return;

    let mean = 0;
    for (let index = 0; index < PITCH_WINDOW_SAMPLES; index++) mean += samples[index] * taper[index];
    mean /= PITCH_WINDOW_SAMPLES / 2;
    for (let index = 0; index < PITCH_WINDOW_SAMPLES; index++)
      windowed[index] = (samples[index] - mean) * taper[index];
    autocorrelate(windowed, correlation);
    if (correlation[0] < 1e-6) return;
    const scale = bandShare / correlation[0];
    for (let lag = 0; lag < LAGS; lag++) correlation[lag] *= scale * taperCorrection[lag];

    for (let lag = MIN_LAG; lag <= MAX_LAG; lag++) {
      const height = correlation[lag];
      if (height > VOICING_THRESHOLD / 2 && height > correlation[lag - 1] && height >= correlation[lag + 1])
        this.addPeak(frame, lag);
    }
  }

  private addPeak(frame: number, lag: number): void {
    let step = lag * SINC_STEPS;
    let height = correlation[lag];
    let before = interpolate(step - 1);
    let after = interpolate(step + 1);
    for (let moves = 1; moves < SINC_STEPS && Math.max(before, after) > height; moves++) {
      if (after > before) {
        before = height;
        height = after;
        after = interpolate(++step + 1);
      } else {
        after = height;
        height = before;
        before = interpolate(--step - 1);
      }
    }
    const shift = (after - before) / (2 * (2 * height - before - after));
    if (!(Math.abs(shift) <= 1)) return;
    const f0Hz = (PITCH_RATE_HZ * SINC_STEPS) / (step + shift);
    if (f0Hz > MAX_F0_HZ) return;
    height += ((after - before) * shift) / 4;
    const octave = Math.log2(f0Hz / MAX_F0_HZ);
    const strength = (height > 1 ? 1 / height : height) + OCTAVE_COST * octave;

    const { strengths, octaves, counts } = this;
    const first = frame * CANDIDATES;
    let slot = first + counts[frame];
    if (counts[frame] < CANDIDATES) counts[frame]++;
    else {
      slot = first + 1;
      for (let other = slot; other < first + CANDIDATES; other++)
        if (strengths[other] < strengths[slot]) slot = other;
      if (strengths[slot] > strength) return;
    }
    strengths[slot] = strength;
    octaves[slot] = octave;
  }

  bestPath(): PitchTrack {
    const { frameCount, strengths, octaves, counts } = this;
    const cameFrom = new Uint8Array(frameCount * CANDIDATES);
    let scores = new Float64Array(CANDIDATES);
    let previous = new Float64Array(CANDIDATES);
    for (let frame = 0; frame < frameCount; frame++) {
      [scores, previous] = [previous, scores];
      scores.fill(-Infinity);
      const first = frame * CANDIDATES;
      for (let to = 0; to < counts[frame]; to++) {
        let best = frame === 0 ? 0 : -Infinity;
        for (let from = 0; frame > 0 && from < counts[frame - 1]; from++) {
          let cost = from === to ? 0 : VOICING_CHANGE_COST;
          if (from > 0 && to > 0)
            cost = OCTAVE_JUMP_COST * Math.abs(octaves[first + to] - octaves[first - CANDIDATES + from]);
          if (previous[from] - cost <= best) continue;
          best = previous[from] - cost;
          cameFrom[first + to] = from;
        }
        scores[to] = best + strengths[first + to];
      }
    }
    const f0Hz = new Float32Array(frameCount);
    const voicing = new Float32Array(frameCount);
    let candidate = scores.indexOf(Math.max(...scores));
    for (let frame = frameCount - 1; frame >= 0; frame--) {
      const slot = frame * CANDIDATES + candidate;
      if (candidate > 0) {
        f0Hz[frame] = MAX_F0_HZ * 2 ** octaves[slot];
        voicing[frame] = strengths[slot];
      }
      candidate = cameFrom[slot];
    }
    return { f0Hz, voicing };
  }
}
