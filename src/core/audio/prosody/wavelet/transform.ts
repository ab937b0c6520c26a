// The continuous wavelet transform with a Mexican hat, scaled as in Torrence and Compo (1998).
import { convolve } from '../signal.js';

export const SCALES_PER_OCTAVE = 4;

/** A wavelet answers most to a sine whose period is this many times its scale. */
export const PERIOD_PER_SCALE = (2 * Math.PI) / Math.sqrt(2.5);

/** With this divisor, the sum over all scales gives the signal back. */
const RECONSTRUCTION_FACTOR = 3.541;
/** Beyond this many scales from its centre, the hat is below a ten-thousandth of its height. */
const SUPPORT = 5;

/** One row for each scale, which is given in samples. The signal's end values continue outside it. */
export function waveletTransform(signal: Float64Array, scales: readonly number[]): Float64Array[] {
  return scales.map((scale) => {
    const gain = 1 / (SCALES_PER_OCTAVE * RECONSTRUCTION_FACTOR * scale);
    const halfHat = Float64Array.from({ length: Math.ceil(SUPPORT * scale) + 1 }, (_, offset) => {
      const square = (offset / scale) ** 2;
      return gain * (1 - square) * Math.exp(-square / 2);
    });
    return convolve(signal, halfHat, 'hold');
  });
}
