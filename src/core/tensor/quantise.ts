// Int8 storage: `…/matrix` parameters have a scale for each column, and `…/table` ones for each row.
import { floats, type Values, type Weights } from './values.js';

// Without VNNI, x86 adds pairs of 8-bit products in 16 bits. Seven-bit weights cannot overflow that,
// so every processor computes the same sums.
const MATRIX_LIMIT = 63;
const TABLE_LIMIT = 127;

export function scaleName(name: string): string {
  return `${name}:scale`;
}

export function isQuantised(weights: Weights, name: string): boolean {
  return weights.has(scaleName(name));
}

function quantiseOne(name: string, { dims, data }: Values): [string, Values][] {
  const isTable = name.endsWith('/table');
  const scales = isTable ? floats(dims[0], 1) : floats(dims[1]);
  const limit = isTable ? TABLE_LIMIT : MATRIX_LIMIT;
  const [rows, columns] = dims;
  const [rowStep, columnStep] = isTable ? [1, 0] : [0, 1];
  const steps = scales.data.fill(1e-12);
  for (let row = 0, index = 0; row < rows; row++)
    for (let column = 0, slot = row * rowStep; column < columns; column++, slot += columnStep) {
      const step = Math.abs(data[index++]) / limit;
      if (step > steps[slot]) steps[slot] = step;
    }
  const rounded = new Int8Array(data.length);
  for (let row = 0, index = 0; row < rows; row++)
    for (let column = 0, slot = row * rowStep; column < columns; column++, index++, slot += columnStep)
      rounded[index] = Math.floor(data[index] / steps[slot] + 0.5);
  return [
    [name, { dims, data: rounded }],
    [scaleName(name), scales],
  ];
}

/** Layers whose weights are quantised run in int8. */
export function quantise(weights: Weights): Weights {
  const isEligible = (name: string): boolean => /\/(matrix|table)$/.test(name) && !isQuantised(weights, name);
  return new Map(
    [...weights].flatMap(([name, values]) =>
      isEligible(name) ? quantiseOne(name, values) : [[name, values]],
    ),
  );
}

export function dequantise(weights: Weights): Weights {
  const result = new Map(weights);
  for (const [name, { dims, data }] of weights) {
    const scales = weights.get(scaleName(name))?.data;
    if (!scales) continue;
    const [rows, columns] = dims;
    const [rowStep, columnStep] = name.endsWith('/table') ? [1, 0] : [0, 1];
    const scaled = new Float32Array(data);
    for (let row = 0, index = 0; row < rows; row++)
      for (let column = 0, slot = row * rowStep; column < columns; column++, slot += columnStep)
        scaled[index++] *= scales[slot];
    result.set(name, { dims, data: scaled });
    result.delete(scaleName(name));
  }
  return result;
}
