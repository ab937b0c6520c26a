import FFT from 'fft.js';

/**
 * The Fourier transform of a real signal. Read as complex numbers, its even and odd samples need a transform of half
 * the size, which is quicker than the library's own real one.
 */
export class RealTransform {
  /** The real and the imaginary part of each bin in turn, from 0 to half the size. */
  readonly spectrum: Float64Array;
  private readonly transform: FFT;
  private readonly halves: Float64Array;
  private readonly sines: Float64Array;
  private readonly cosines: Float64Array;

  /** `size` is a power of two. */
  constructor(size: number) {
    this.spectrum = new Float64Array(size + 2);
    this.transform = new FFT(size / 2);
    this.halves = new Float64Array(size);
    this.sines = new Float64Array(size / 4 + 1).map((_, bin) => Math.sin((2 * Math.PI * bin) / size));
    this.cosines = this.sines.map((_, bin) => Math.cos((2 * Math.PI * bin) / size));
  }

  run(signal: Float64Array): void {
    const { spectrum, halves, sines, cosines } = this;
    const size = halves.length;
    this.transform.transform(halves, signal);
    spectrum[0] = halves[0] + halves[1];
    spectrum[size] = halves[0] - halves[1];
    for (let bin = 1, low = 2, high = size - 2; low <= high; bin++, low += 2, high -= 2) {
      const evenReal = 0.5 * (halves[low] + halves[high]);
      const evenImaginary = 0.5 * (halves[low + 1] - halves[high + 1]);
      const oddReal = 0.5 * (halves[low + 1] + halves[high + 1]);
      const oddImaginary = 0.5 * (halves[high] - halves[low]);
      const real = cosines[bin] * oddReal + sines[bin] * oddImaginary;
      const imaginary = cosines[bin] * oddImaginary - sines[bin] * oddReal;
      spectrum[low] = evenReal + real;
      spectrum[low + 1] = evenImaginary + imaginary;
      spectrum[high] = evenReal - real;
      spectrum[high + 1] = imaginary - evenImaginary;
    }
  }

  powerAt(bin: number): number {
    const { spectrum } = this;
    return spectrum[2 * bin] * spectrum[2 * bin] + spectrum[2 * bin + 1] * spectrum[2 * bin + 1];
  }
}
