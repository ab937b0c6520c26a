import meyda from 'meyda';
import { PITCH_RATE_HZ } from './pitch-candidates.js';
import { FULL_SCALE } from './recording.js';

// The package is CommonJS, but its types describe an ES module.
const Meyda = meyda as unknown as typeof meyda.default;

/** 16 ms. Meyda's transform is slow, so short spectra are averaged where one long one would be usual. */
export const SPECTRUM_SAMPLES = 128;
/** The energy of digital silence. */
export const FLOOR_DB = -100;
const MEL_BANDS = 40;

const toMel = (hz: number): number => 1125 * Math.log(1 + hz / 700);

// Neighbouring triangles sum to 1, so twenty of them are one trapezium, and no single band need be found.
function bandWeights(firstBand: number, lastBand: number): Float32Array {
  return Float32Array.from({ length: SPECTRUM_SAMPLES / 2 }, (_, bin) => {
    const band =
      (toMel((bin * PITCH_RATE_HZ) / SPECTRUM_SAMPLES) / toMel(PITCH_RATE_HZ / 2)) * (MEL_BANDS + 1);
    return Math.max(0, Math.min(1, band - firstBand + 1, lastBand + 1 - band));
  });
}
const lowWeights = bandWeights(1, MEL_BANDS / 2);
const highWeights = bandWeights(MEL_BANDS / 2 + 1, MEL_BANDS);
/** From half the spectrum of a Hann window, whose mean square is 3/8, to the mean square of the signal. */
const POWER_SCALE = 2 / (3 / 8) / (SPECTRUM_SAMPLES * FULL_SCALE) ** 2;
const HALF_FLOOR = 10 ** (FLOOR_DB / 10) / 2;

const centred = new Float32Array(SPECTRUM_SAMPLES);
const taper = Meyda.windowing(new Float32Array(SPECTRUM_SAMPLES).fill(1), 'hanning') as Float32Array;

export interface EnergyTrack {
  /** Decibels below full scale, down to -100. */
  readonly energyDb: Float32Array;
  /** The shares of the energy in the lower and the upper 20 of 40 mel bands; they sum to 1. */
  readonly lowShare: Float32Array;
  readonly highShare: Float32Array;
}

function smooth(values: Float32Array): Float32Array {
  return values.map((value, at) => (2 * value + (values[at - 1] ?? value) + (values[at + 1] ?? value)) / 4);
}

export class EnergyTracker {
  private readonly low: Float32Array;
  private readonly high: Float32Array;

  constructor(frameCount: number) {
    this.low = new Float32Array(frameCount);
    this.high = new Float32Array(frameCount);
  }

  addFrame(frame: number, samples: Float32Array): void {
    let offset = 0;
    for (let index = 0; index < SPECTRUM_SAMPLES; index++) offset += samples[index] * taper[index];
    offset /= (SPECTRUM_SAMPLES - 1) / 2;
    for (let index = 0; index < SPECTRUM_SAMPLES; index++)
      centred[index] = (samples[index] - offset) * taper[index];
    Meyda.bufferSize = SPECTRUM_SAMPLES;
    // Meyda would copy the samples to taper them, so that was done above.
    Meyda.windowingFunction = 'rect';
    const amplitudes = Meyda.extract('amplitudeSpectrum', centred) as unknown as Float32Array;
    let low = 0;
    let high = 0;
    for (let bin = 0; bin < amplitudes.length; bin++) {
      const power = amplitudes[bin] * amplitudes[bin];
      low += power * lowWeights[bin];
      high += power * highWeights[bin];
    }
    this.low[frame] = low * POWER_SCALE + HALF_FLOOR;
    this.high[frame] = high * POWER_SCALE + HALF_FLOOR;
  }

  finish(): EnergyTrack {
    const low = smooth(this.low);
    const high = smooth(this.high);
    return {
      energyDb: low.map((power, frame) => 10 * Math.log10(power + high[frame])),
      lowShare: low.map((power, frame) => power / (power + high[frame])),
      highShare: high.map((power, frame) => power / (power + low[frame])),
    };
  }
}
