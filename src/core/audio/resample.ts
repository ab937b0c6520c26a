// Sample-rate conversion by a windowed sinc. It adds no delay: output `i` stands at `i / toHz` seconds.

const ZERO_CROSSINGS = 6;
const PASSBAND = 0.94;
/** Ratios that would need more filters than this take the nearest one, an error of under 0.1% of a sample. */
const MAX_PHASES = 1024;

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}

function lowPassFilters(phases: number, taps: number, cutoff: number): Float32Array {
  const filters = new Float32Array(phases * taps);
  for (let phase = 0; phase < phases; phase++) {
    const weights = Array.from({ length: taps }, (_, tap) => {
      const distance = tap - (taps / 2 - 1) - phase / phases;
      const angle = Math.PI * distance * cutoff;
      return (angle === 0 ? 1 : Math.sin(angle) / angle) * Math.cos((Math.PI * distance) / taps) ** 2;
    });
    const total = weights.reduce((sum, weight) => sum + weight);
    filters.set(
      weights.map((weight) => weight / total),
      phase * taps,
    );
  }
  return filters;
}

/** With a whole ratio there is one filter, and four outputs can share each read of it. Gives how many it has made. */
function decimate(input: Float32Array, filter: Float32Array, step: number, output: Float32Array): number {
  let index = 0;
  for (; index + 4 <= output.length; index += 4) {
    let [first, second, third, fourth] = [0, 0, 0, 0];
    for (let tap = 0, at = index * step; tap < filter.length; tap++, at++) {
      const weight = filter[tap];
      first += input[at] * weight;
      second += input[at + step] * weight;
      third += input[at + 2 * step] * weight;
      fourth += input[at + 3 * step] * weight;
    }
    output[index] = first;
    output[index + 1] = second;
    output[index + 2] = third;
    output[index + 3] = fourth;
  }
  return index;
}

/** Converts a signal that arrives in blocks. The result does not depend on where the blocks are cut. */
export class Resampler {
  private readonly phases: number;
  private readonly taps: number;
  private readonly filters: Float32Array;
  /** Input that later output still needs, from the first tap of the next output sample. */
  private pending: Float32Array;
  /** How far the next output sample lies past a whole input sample, in units of `1 / toHz`. */
  private remainder = 0;

  constructor(
    private readonly fromHz: number,
    private readonly toHz: number,
  ) {
    const cutoff = Math.min(1, toHz / fromHz);
    this.phases = Math.min(MAX_PHASES, toHz / greatestCommonDivisor(fromHz, toHz));
    this.taps = 4 * Math.ceil(ZERO_CROSSINGS / cutoff / 2);
    this.filters = lowPassFilters(this.phases, this.taps, cutoff * PASSBAND);
    this.pending = new Float32Array(this.taps / 2 - 1);
  }

  push(block: ArrayLike<number>): Float32Array {
    const { fromHz, toHz, phases, taps, filters } = this;
    if (fromHz === toHz) return new Float32Array(block);
    const input = new Float32Array(this.pending.length + block.length);
    input.set(this.pending);
    input.set(block, this.pending.length);
    const count = Math.ceil(((input.length - taps + 1) * toHz - this.remainder) / fromHz);
    const output = new Float32Array(Math.max(0, count));
    const wholeStep = Math.floor(fromHz / toHz);
    const partStep = fromHz % toHz;
    const done = partStep === 0 ? decimate(input, filters, wholeStep, output) : 0;
    let first = done * wholeStep;
    let remainder = this.remainder;
    for (let index = done; index < output.length; index++) {
      const filter = (((remainder * phases) / toHz) | 0) * taps;
      let even = 0;
      let odd = 0;
      for (let tap = 0; tap < taps; tap += 4) {
        const at = first + tap;
        const weight = filter + tap;
        even += input[at] * filters[weight] + input[at + 2] * filters[weight + 2];
        odd += input[at + 1] * filters[weight + 1] + input[at + 3] * filters[weight + 3];
      }
      output[index] = even + odd;
      first += wholeStep;
      remainder += partStep;
      if (remainder >= toHz) {
        remainder -= toHz;
        first++;
      }
    }
    this.remainder = remainder;
    this.pending = input.slice(first);
    return output;
  }

  copy(): Resampler {
    return Object.assign(new Resampler(this.fromHz, this.toHz), this);
  }

  /** The last samples, as if silence followed. */
  finish(): Float32Array {
    return this.push(new Float32Array(this.fromHz === this.toHz ? 0 : this.taps / 2));
  }
}
