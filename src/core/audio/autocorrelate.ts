import FFT from 'fft.js';

/**
 * Autocorrelation is the cosine transform of the power spectrum, and folding the spectrum lets a transform of half
 * the size find it.
 */
export class Autocorrelator {
  private readonly forward: FFT;
  private readonly backward: FFT;
  private readonly spectrum: Float64Array;
  private readonly folded: Float64Array;
  private readonly sines: Float64Array;
  private readonly cosines: Float64Array;

  /** `size` is a power of two. A signal and the lags that are asked for must fit in it, or they would wrap round. */
  constructor(size: number) {
    const half = size / 2;
    this.forward = new FFT(size);
    this.backward = new FFT(half);
    this.spectrum = new Float64Array(2 * size);
    this.folded = new Float64Array(half);
    this.sines = this.folded.map((_, bin) => Math.sin((Math.PI * bin) / half));
    this.cosines = this.folded.map((_, bin) => Math.cos((Math.PI * bin) / half));
  }

  /** Fills `lags`, whose length is even, with the signal's autocorrelation times a constant. */
  correlate(signal: Float64Array, lags: Float64Array): void {
    const { spectrum, folded, sines, cosines } = this;
    const half = folded.length;
    this.forward.realTransform(spectrum, signal);
    folded[0] = (powerAt(spectrum, 0) + powerAt(spectrum, half)) / 2;
    let odd = (powerAt(spectrum, 0) - powerAt(spectrum, half)) / 2;
    for (let bin = 1; bin <= half / 2; bin++) {
      const low = powerAt(spectrum, bin);
      const high = powerAt(spectrum, half - bin);
      folded[bin] = (low + high) / 2 - sines[bin] * (low - high);
      folded[half - bin] = (low + high) / 2 + sines[bin] * (low - high);
      odd += cosines[bin] * (low - high);
    }
    this.backward.realTransform(spectrum, folded);
    for (let lag = 0; lag < lags.length; lag += 2) {
      odd -= spectrum[lag + 1];
      lags[lag] = spectrum[lag];
      lags[lag + 1] = odd;
    }
  }
}

const powerAt = (spectrum: Float64Array, bin: number): number =>
  spectrum[2 * bin] * spectrum[2 * bin] + spectrum[2 * bin + 1] * spectrum[2 * bin + 1];
