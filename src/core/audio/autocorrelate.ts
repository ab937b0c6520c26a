import { RealTransform } from './real-transform.js';

/**
 * Autocorrelation is the cosine transform of the power spectrum, and folding the spectrum lets a transform of half
 * the size find it.
 */
export class Autocorrelator {
  private readonly forward: RealTransform;
  private readonly backward: RealTransform;
  private readonly folded: Float64Array;
  private readonly sines: Float64Array;
  private readonly cosines: Float64Array;

  /** `size` is a power of two. A signal and the lags that are asked for must fit in it, or they would wrap round. */
  constructor(size: number) {
    const half = size / 2;
    this.forward = new RealTransform(size);
    this.backward = new RealTransform(half);
    this.folded = new Float64Array(half);
    this.sines = this.folded.map((_, bin) => Math.sin((Math.PI * bin) / half));
    this.cosines = this.folded.map((_, bin) => Math.cos((Math.PI * bin) / half));
  }

  /** Fills `lags`, whose length is even, with the signal's autocorrelation times a constant. */
  correlate(signal: Float64Array, lags: Float64Array): void {
    const { forward, backward, folded, sines, cosines } = this;
    const half = folded.length;
    forward.run(signal);
    folded[0] = (forward.powerAt(0) + forward.powerAt(half)) / 2;
    let odd = (forward.powerAt(0) - forward.powerAt(half)) / 2;
    for (let bin = 1; bin <= half / 2; bin++) {
      const low = forward.powerAt(bin);
      const high = forward.powerAt(half - bin);
      folded[bin] = (low + high) / 2 - sines[bin] * (low - high);
      folded[half - bin] = (low + high) / 2 + sines[bin] * (low - high);
      odd += cosines[bin] * (low - high);
    }
    backward.run(folded);
    const { spectrum } = backward;
    for (let lag = 0; lag < lags.length; lag += 2) {
      odd -= spectrum[lag + 1];
      lags[lag] = spectrum[lag];
      lags[lag + 1] = odd;
    }
  }
}
