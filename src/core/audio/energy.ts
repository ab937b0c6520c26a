import { PITCH_RATE_HZ } from './pitch-candidates.js';
import { RealTransform } from './real-transform.js';
import { FULL_SCALE } from './recording.js';

/** 16 ms. Three short spectra are averaged, which is quicker than the usual long one. */
const SPECTRUM_SAMPLES = 128;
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

const transform = new RealTransform(SPECTRUM_SAMPLES);
const centred = new Float64Array(SPECTRUM_SAMPLES);
const taper = centred.map((_, index) => Math.sin((Math.PI * index) / (SPECTRUM_SAMPLES - 1)) ** 2);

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

/** Each frame's power in the lower and in the upper bands. */
export type BandPowers = Readonly<Record<'low' | 'high', Float32Array>>;

export function addBandPowers(bands: BandPowers, frame: number, samples: Float32Array, centre: number): void {
  const first = centre - SPECTRUM_SAMPLES / 2;
  let offset = 0;
  for (let index = 0; index < SPECTRUM_SAMPLES; index++) offset += samples[first + index] * taper[index];
  offset /= (SPECTRUM_SAMPLES - 1) / 2;
  for (let index = 0; index < SPECTRUM_SAMPLES; index++)
    centred[index] = (samples[first + index] - offset) * taper[index];
  transform.run(centred);
  let low = 0;
  let high = 0;
  for (let bin = 0; bin < lowWeights.length; bin++) {
    const power = transform.powerAt(bin);
    low += power * lowWeights[bin];
    high += power * highWeights[bin];
  }
  bands.low[frame] = low * POWER_SCALE + HALF_FLOOR;
  bands.high[frame] = high * POWER_SCALE + HALF_FLOOR;
}

export function energyTrackOf(bands: BandPowers): EnergyTrack {
  const low = smooth(bands.low);
  const high = smooth(bands.high);
  return {
    energyDb: low.map((power, frame) => 10 * Math.log10(power + high[frame])),
    lowShare: low.map((power, frame) => power / (power + high[frame])),
    highShare: high.map((power, frame) => power / (power + low[frame])),
  };
}
