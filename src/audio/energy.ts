import Meyda from 'meyda';
import { PITCH_RATE_HZ } from './pitch.js';
import { FULL_SCALE } from './recording.js';

export const SPECTRUM_SAMPLES = 256;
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

/** The power in the lower and upper halves of the mel bands, where a full-scale square wave has 1 in all. */
export function bandPowers(samples: Float32Array): { low: number; high: number } {
  Meyda.bufferSize = SPECTRUM_SAMPLES;
  Meyda.windowingFunction = 'hanning';
  const amplitudes = Meyda.extract('amplitudeSpectrum', samples) as Float32Array;
  let low = 0;
  let high = 0;
  for (let bin = 0; bin < amplitudes.length; bin++) {
    const power = amplitudes[bin] * amplitudes[bin];
    low += power * lowWeights[bin];
    high += power * highWeights[bin];
  }
  return { low: low * POWER_SCALE + HALF_FLOOR, high: high * POWER_SCALE + HALF_FLOOR };
}
