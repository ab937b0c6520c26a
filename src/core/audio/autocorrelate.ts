import FFT from 'fft.js';

/** A signal and the lags that are asked for must fit in this, or they would wrap round. */
export const TRANSFORM_SAMPLES = 512;
const HALF = TRANSFORM_SAMPLES / 2;

const forward = new FFT(TRANSFORM_SAMPLES);
const backward = new FFT(HALF);
const spectrum = new Float64Array(2 * TRANSFORM_SAMPLES);
const folded = new Float64Array(HALF);
const sines = folded.map((_, bin) => Math.sin((Math.PI * bin) / HALF));
const cosines = folded.map((_, bin) => Math.cos((Math.PI * bin) / HALF));

const powerAt = (bin: number): number =>
  spectrum[2 * bin] * spectrum[2 * bin] + spectrum[2 * bin + 1] * spectrum[2 * bin + 1];

/**
 * Fills `lags`, whose length is even, with the signal's autocorrelation times a constant. That is the cosine
 * transform of its power spectrum, and folding the spectrum lets a transform of half the size find it.
 */
export function autocorrelate(signal: Float64Array, lags: Float64Array): void {
  forward.realTransform(spectrum, signal);
  folded[0] = (powerAt(0) + powerAt(HALF)) / 2;
  let odd = (powerAt(0) - powerAt(HALF)) / 2;
  for (let bin = 1; bin <= HALF / 2; bin++) {
    const low = powerAt(bin);
    const high = powerAt(HALF - bin);
    folded[bin] = (low + high) / 2 - sines[bin] * (low - high);
    folded[HALF - bin] = (low + high) / 2 + sines[bin] * (low - high);
    odd += cosines[bin] * (low - high);
  }
  backward.realTransform(spectrum, folded);
  for (let lag = 0; lag < lags.length; lag += 2) {
    odd -= spectrum[lag + 1];
    lags[lag] = spectrum[lag];
    lags[lag + 1] = odd;
  }
}
