// The first half of Boersma's (1993) pitch tracker: the peaks of one frame's autocorrelation.
import { Autocorrelator } from './autocorrelate.js';

export const PITCH_RATE_HZ = 8_000;
/** A frame whose highest peak is lower than this is likelier unvoiced. */
export const VOICING_THRESHOLD = 0.45;

export interface PitchRange {
  readonly floorHz: number;
  readonly ceilingHz: number;
}

/** Praat's default. */
export const DEFAULT_RANGE: PitchRange = { floorHz: 75, ceilingHz: 600 };

const PERIODS_PER_WINDOW = 3;
/** A peak is placed between lags by a sinc over this many on each side, at this many steps a lag. */
const SINC_LAGS = 4;
const SINC_STEPS = 4;

const sincWeights = Float64Array.from({ length: SINC_STEPS * 2 * SINC_LAGS }, (_, index) => {
  const step = Math.floor(index / (2 * SINC_LAGS));
  const angle = Math.PI * ((index % (2 * SINC_LAGS)) - SINC_LAGS + 1 - step / SINC_STEPS);
  return angle === 0 ? 1 : (Math.sin(angle) / angle) * Math.cos(angle / (2 * SINC_LAGS + 1)) ** 2;
});

/** The correlation at `step / SINC_STEPS` lags. */
function interpolate(correlation: Float64Array, step: number): number {
  const first = ((step / SINC_STEPS) | 0) - SINC_LAGS + 1;
  const weights = (step % SINC_STEPS) * 2 * SINC_LAGS;
  let sum = 0;
  for (let tap = 0; tap < 2 * SINC_LAGS; tap++) sum += correlation[first + tap] * sincWeights[weights + tap];
  return sum;
}

export class CandidateFinder {
  /** How many samples `find` reads: an even number. */
  readonly windowSamples: number;
  /** The candidates of the last frame. A height is 1 for a sound that repeats exactly. */
  readonly f0Hz: Float64Array;
  readonly heights: Float64Array;
  private count = 0;
  private readonly maxLag: number;
  private readonly taper: Float64Array;
  private readonly taperCorrection: Float64Array;
  private readonly windowed: Float64Array;
  private readonly correlation: Float64Array;
  private readonly autocorrelator: Autocorrelator;

  constructor(private readonly range: PitchRange) {
    // Heights depend on the window, and the models read them, so all but very low and very high voices share one.
    const windowHz = Math.min(range.floorHz, Math.max(DEFAULT_RANGE.floorHz, range.floorHz / 2));
    const length = 2 * Math.round((PERIODS_PER_WINDOW * PITCH_RATE_HZ) / windowHz / 2);
    this.windowSamples = length;
    this.maxLag = Math.ceil(PITCH_RATE_HZ / range.floorHz);
    const correlation = new Float64Array(2 * Math.ceil((this.maxLag + SINC_LAGS + 2) / 2));
    this.correlation = correlation;
    this.f0Hz = new Float64Array(this.maxLag);
    this.heights = new Float64Array(this.maxLag);
    this.windowed = new Float64Array(2 ** Math.ceil(Math.log2(length + correlation.length)));
    this.autocorrelator = new Autocorrelator(this.windowed.length);
    this.taper = Float64Array.from(
      { length },
      (_, index) => Math.sin((Math.PI * (index + 0.5)) / length) ** 2,
    );
    this.windowed.set(this.taper);
    this.autocorrelator.correlate(this.windowed, correlation);
    this.taperCorrection = correlation.map((value) => correlation[0] / value);
  }

  /**
   * Gives the number of candidates in the window around `centre`. `bandShare` is the share of the frame's power that
   * `samples` still hold: what the lower rate took away was hiss, and counts against voicing.
   */
  find(samples: Float32Array, centre: number, bandShare: number): number {
    const { windowSamples, taper, taperCorrection, windowed, correlation, maxLag } = this;
    const first = centre - windowSamples / 2;
    let mean = 0;
    for (let index = 0; index < windowSamples; index++) mean += samples[first + index] * taper[index];
    mean /= windowSamples / 2;
    for (let index = 0; index < windowSamples; index++)
      windowed[index] = (samples[first + index] - mean) * taper[index];
    this.autocorrelator.correlate(windowed, correlation);
    if (correlation[0] < 1e-6) return 0;
    const scale = bandShare / correlation[0];
    for (let lag = 0; lag < correlation.length; lag++) correlation[lag] *= scale * taperCorrection[lag];

    this.count = 0;
    for (let lag = Math.floor(PITCH_RATE_HZ / this.range.ceilingHz); lag <= maxLag; lag++) {
      const height = correlation[lag];
      if (height > VOICING_THRESHOLD / 2 && height > correlation[lag - 1] && height >= correlation[lag + 1])
        this.addPeak(lag);
    }
    return this.count;
  }

  private addPeak(lag: number): void {
    const { correlation } = this;
    let step = lag * SINC_STEPS;
    let height = correlation[lag];
    let before = interpolate(correlation, step - 1);
    let after = interpolate(correlation, step + 1);
    for (let moves = 1; moves < SINC_STEPS && Math.max(before, after) > height; moves++) {
      if (after > before) {
        before = height;
        height = after;
        after = interpolate(correlation, ++step + 1);
      } else {
        after = height;
        height = before;
        before = interpolate(correlation, --step - 1);
      }
    }
    const shift = (after - before) / (2 * (2 * height - before - after));
    if (!(Math.abs(shift) <= 1)) return;
    const f0Hz = (PITCH_RATE_HZ * SINC_STEPS) / (step + shift);
    if (f0Hz > this.range.ceilingHz) return;
    height += ((after - before) * shift) / 4;
    this.f0Hz[this.count] = f0Hz;
    this.heights[this.count++] = height > 1 ? 1 / height : height;
  }
}
