// AdamW for embedding tables. A batch reads few of their rows, so only those are updated, in place.
import type { Values } from './values.js';

export const MEAN_DECAY = 0.9;
export const SQUARE_DECAY = 0.99;
export const EPSILON = 1e-8;

export interface TableState {
  readonly table: Values;
  readonly mean: Values;
  readonly square: Values;
}

/** The gradient of the vector that was read for each of `ids`. */
export interface RowGradients {
  readonly ids: ArrayLike<number>;
  readonly gradients: Float32Array;
}

export interface RowStep {
  readonly rate: number;
  readonly biasCorrection: number;
  readonly weightDecay: number;
  /** Clipping divides the gradients by this. */
  readonly excess: number;
}

/** Each row's gradient, summed over the places that read it. */
function summedByRow(lookups: readonly RowGradients[], width: number): Map<number, Float32Array> {
  const sums = new Map<number, Float32Array>();
  for (const { ids, gradients } of lookups) {
    for (let place = 0; place < ids.length; place++) {
      const sum = sums.get(ids[place]);
      if (!sum) sums.set(ids[place], gradients.subarray(place * width, (place + 1) * width));
      else for (let column = 0; column < width; column++) sum[column] += gradients[place * width + column];
    }
  }
  return sums;
}

/** Overwrites the gradients. */
export function updateRows(state: TableState, lookups: readonly RowGradients[], step: RowStep): void {
  const width = state.table.dims[1];
  const [table, mean, square] = [state.table, state.mean, state.square].map(
    ({ data }) => data as Float32Array,
  );
  const [kept, stride, scale] = [
    1 - step.rate * step.weightDecay,
    step.rate * step.biasCorrection,
    1 / step.excess,
  ];
  for (const [row, sum] of summedByRow(lookups, width)) {
    for (let column = 0, at = row * width; column < width; column++, at++) {
      const gradient = sum[column] * scale;
      mean[at] = MEAN_DECAY * mean[at] + (1 - MEAN_DECAY) * gradient;
      square[at] = SQUARE_DECAY * square[at] + (1 - SQUARE_DECAY) * gradient * gradient;
      table[at] = kept * table[at] - (stride * mean[at]) / (Math.sqrt(square[at]) + EPSILON);
    }
  }
}
