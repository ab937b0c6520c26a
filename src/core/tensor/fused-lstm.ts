// The runtime's int8 LSTM quantises its input, and its state at each step, by the extremes of the whole batch.
// So that no row depends on another, every row is made to hold those extremes: the input gains two constant
// channels at ± its bound, and the state two saturated units at ±1. No weight reads them.
import { sum } from './arithmetic.js';
import type { Graph, Tensor } from './graph.js';
import { scaleName } from './quantise.js';
import { cast, concat, expand, reshape, split, swapAxes, transpose, widthOf } from './shaping.js';

export interface LstmOptions {
  /** Units in each direction. */
  readonly size: number;
  readonly directions: readonly ['forward'] | readonly ['backward'] | readonly ['forward', 'backward'];
  /** [batch, length]: 1 for each real step, then 0 for padding. */
  readonly mask: Tensor;
  /** The input never leaves ± this. */
  readonly bound: number;
}

const GATES = 4;
const PINS = 2;
const SATURATED = 30;

/** Stacks each direction's rows of gate sums, with room for the pinned units after each gate. */
function widen<Data extends Int8Array | Float32Array>(
  target: Data,
  sources: readonly Data[],
  size: number,
): Data {
  sources.forEach((source, direction) => {
    const offset = (direction * target.length) / sources.length;
    for (let gate = 0; gate < source.length / size; gate++) {
      target.set(source.subarray(gate * size, (gate + 1) * size), offset + gate * (size + PINS));
    }
  });
  return target;
}

function storedFor<Data>(graph: Graph, names: readonly string[], dims: number[]): Data[] {
  return names.map((name) => graph.stored(name, dims, { fill: 0 }).data as Data);
}

/** The matrix, its scales and its zero points. */
function quantisedMatrix(graph: Graph, names: readonly string[], rows: number, size: number): Tensor[] {
  const [count, columns] = [names.length, GATES * (size + PINS)];
  const matrices = storedFor<Int8Array>(graph, names, [rows, GATES * size]);
  const scales = storedFor<Float32Array>(graph, names.map(scaleName), [GATES * size]);
  return [
    graph.constant(
      widen(new Int8Array(count * (rows + PINS) * columns), matrices, size),
      [count, rows + PINS, columns],
      'int8',
    ),
    graph.constant(widen(new Float32Array(count * columns), scales, size), [count, columns]),
    graph.constant(new Int8Array(count * columns), [count, columns], 'int8'),
  ];
}

function pinnedBias(graph: Graph, names: readonly string[], size: number): Tensor {
  const units = size + PINS;
  const width = 2 * GATES * units;
  const bias = widen(
    new Float32Array(names.length * width),
    storedFor<Float32Array>(graph, names, [GATES * size]),
    size,
  );
  for (let offset = 0; offset < bias.length; offset += width) {
    // Open gates, and candidates that keep the sign of each pinned cell.
    for (let gate = 0; gate < GATES; gate++)
      bias.set([SATURATED, gate === GATES - 1 ? -SATURATED : SATURATED], offset + gate * units + size);
  }
  return graph.constant(bias, [names.length, width]);
}

export function fusedLstm(x: Tensor, name: string, { size, directions, mask, bound }: LstmOptions): Tensor {
  const { graph } = x;
  const [batch, length] = x.shape;
  const units = size + PINS;
  const named = (suffix: string): string[] => directions.map((direction) => `${name}/${direction}/${suffix}`);
  const pinned = (zeroCount: number, extreme: number, leading: Tensor['shape']): Tensor =>
    graph.once(`pinned ${[zeroCount, extreme, leading]}`, () => {
      const row = new Float32Array(zeroCount + PINS);
      row.set([extreme, -extreme], zeroCount);
      return expand(graph.constant(row, [row.length]), [...leading, row.length]);
    });

  const steps = concat([swapAxes(x, 0, 1), pinned(0, bound, [length, batch])]);
  const [input, ...inputScaling] = quantisedMatrix(graph, named('matrix'), widthOf(x), size);
  const [recurrent, ...recurrentScaling] = quantisedMatrix(graph, named('recurrent/matrix'), size, size);
  const lengths = graph.once(`lengths ${mask.name}`, () => cast(reshape(sum(mask, [1]), [batch]), 'int32'));
  const start = [1, SATURATED].map((extreme) => pinned(size, extreme, [directions.length, batch]));
  const direction =
    directions.length === 2 ? 'bidirectional' : directions[0] === 'forward' ? 'forward' : 'reverse';
  const outputs = graph.apply(
    'com.microsoft:DynamicQuantizeLSTM',
    [
      steps,
      input,
      recurrent,
      pinnedBias(graph, named('bias'), size),
      lengths,
      ...start,
      null,
      ...inputScaling,
      ...recurrentScaling,
    ],
    { shape: [length, directions.length, batch, units], attributes: { hidden_size: units, direction } },
  );
  const [hidden] = split(outputs, [size, PINS]);
  return reshape(transpose(hidden, [2, 0, 1, 3]), [batch, length, directions.length * size]);
}
