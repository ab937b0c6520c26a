// AdamW, in place. In the graph it would copy every parameter and its two averages out of the runtime at each step.
import type { Values } from './values.js';

const MEAN_DECAY = 0.9;
const SQUARE_DECAY = 0.99;
const EPSILON = 1e-8;
const { sqrt } = Math;

export const ADAM = { meanDecay: MEAN_DECAY, squareDecay: SQUARE_DECAY, epsilon: EPSILON };

/** A parameter, and the running averages of its gradient and of that squared. */
export type AdamState = Readonly<Record<'values' | 'mean' | 'square', Float32Array>>;

export interface AdamStep {
  readonly rate: number;
  readonly weightDecay: number;
  /** How many steps have updated these parameters before. */
  readonly stepsTaken: number;
  /** Clipping divides the gradients by this. */
  readonly excess?: number;
}

/** A step keeps this share of each value, and moves it by `stride` times the normalised gradient. */
export function adamFactors({ rate, weightDecay, stepsTaken }: AdamStep): Record<'kept' | 'stride', number> {
  const biasCorrection = sqrt(1 - SQUARE_DECAY ** (stepsTaken + 1)) / (1 - MEAN_DECAY ** (stepsTaken + 1));
  return { kept: 1 - rate * weightDecay, stride: rate * biasCorrection };
}

/** Updates as many values as there are gradients, from `offset` on. */
export function adamUpdate(
  { values, mean, square }: AdamState,
  gradients: Float32Array,
  step: AdamStep,
  offset = 0,
): void {
  const { kept, stride } = adamFactors(step);
  const scale = 1 / (step.excess ?? 1);
  for (let index = 0, at = offset; index < gradients.length; index++, at++) {
    const gradient = gradients[index] * scale;
    const nextMean = (mean[at] = MEAN_DECAY * mean[at] + (1 - MEAN_DECAY) * gradient);
    const nextSquare = (square[at] = SQUARE_DECAY * square[at] + (1 - SQUARE_DECAY) * gradient * gradient);
    values[at] = kept * values[at] - (stride * nextMean) / (sqrt(nextSquare) + EPSILON);
  }
}

/** The gradient of the vector that was read from a table for each of `ids`. */
export interface RowGradients {
  readonly ids: ArrayLike<number>;
  readonly gradients: Values<Float32Array>;
}

/** A batch reads few rows of an embedding table, so only those are updated. The gradients are overwritten. */
export function adamUpdateRows(state: AdamState, lookups: readonly RowGradients[], step: AdamStep): void {
  const sums = new Map<number, Float32Array>();
  for (const { ids, gradients } of lookups) {
    const width = gradients.dims[gradients.dims.length - 1];
    for (let place = 0; place < ids.length; place++) {
      const sum = sums.get(ids[place]);
      if (!sum) sums.set(ids[place], gradients.data.subarray(place * width, (place + 1) * width));
      else
        for (let column = 0; column < width; column++) sum[column] += gradients.data[place * width + column];
    }
  }
  for (const [row, sum] of sums) adamUpdate(state, sum, step, row * sum.length);
}
