// Layers with parameters. Each runs in float or in int8, as its weights are stored.
import {
  absolute,
  add,
  atLeast,
  divide,
  matmul,
  max,
  multiply,
  remainder,
  standardise,
} from './arithmetic.js';
import type { Graph, Initial, Tensor } from './graph.js';
import { isQuantised, scaleName } from './quantise.js';
import { seededRandom } from './random.js';
import { cast, gatherRows, productOf, range, reshape, widthOf } from './shaping.js';

const ZERO: Initial = { fill: 0 };

/** For a thinner matrix, quantising the input costs more than the product does in float, unless another layer has done it. */
const LEAST_INT8_WIDTH = 8;

/** Each input costs every run a few microseconds, but copying a larger table into the graph would slow the start. */
const MOST_CONSTANT_BYTES = 250_000;

export interface LinearOptions {
  /** The input never leaves ± this, which lets int8 use a fixed scale rather than one for each row. */
  readonly bound?: number;
  /** Of the new matrix. The default keeps the input's variance. */
  readonly deviation?: number;
}

function storedConstant(graph: Graph, name: string, dims: readonly number[], type?: 'int8'): Tensor {
  return graph.once(name, () => graph.constant(graph.stored(name, dims, ZERO).data, dims, type));
}

const bytesKey = (x: Tensor, bound?: number): string => `bytes of ${x.name} within ${bound}`;

const zeroPoint = (graph: Graph): Tensor =>
  graph.once('int8 zero point', () => graph.constant(Uint8Array.of(128), [], 'uint8'));

/** The bytes that an int8 `linear` with this bound makes of its input. It also takes them ready made. */
export function asBytes(x: Tensor, bound: number): Tensor {
  if (x.type === 'uint8') return x;
  const { graph, shape } = x;
  return graph.once(bytesKey(x, bound), () =>
    graph.apply('QuantizeLinear', [x, graph.scalar(bound / 127), zeroPoint(graph)], { shape, type: 'uint8' }),
  );
}

// The runtime's own dynamic quantisation scales by the whole batch, so a row would depend on its neighbours.
function quantisedLinear(x: Tensor, name: string, size: number, bound: number | undefined): Tensor {
  const { graph } = x;
  const dims = [widthOf(x), size];
  const { data } = graph.stored(`${name}/matrix`, dims, ZERO);
  const bias = storedConstant(graph, `${name}/bias`, [size]);
  const hasBytes = x.type === 'uint8' || graph.isBuilt(bytesKey(x, bound));
  if (Math.min(...dims) < LEAST_INT8_WIDTH && !hasBytes) {
    const { data: steps } = graph.stored(scaleName(`${name}/matrix`), [size], ZERO);
    const scaled = Float32Array.from(data, (value, index) => value * steps[index % size]);
    return add(matmul(x, graph.constant(scaled, dims)), bias);
  }
  const matrix = storedConstant(graph, `${name}/matrix`, dims, 'int8');
  const scales = storedConstant(graph, scaleName(`${name}/matrix`), [size]);
  const product = (input: Tensor, limit: number, offset: Tensor | null): Tensor =>
    graph.apply(
      'com.microsoft:MatMulIntegerToFloat',
      [asBytes(input, limit), matrix, graph.scalar(limit / 127), scales, zeroPoint(graph), null, offset],
      { shape: x.shape.with(-1, size), type: 'float32' },
    );
  if (bound !== undefined) return product(x, bound, bias);
  const rowBounds = graph.once(`row bounds of ${x.name}`, () => atLeast(max(absolute(x), -1), 1e-9));
  const scaled = graph.once(`scaled rows of ${x.name}`, () => divide(x, rowBounds));
  return add(multiply(product(scaled, 1, null), rowBounds), bias);
}

/** Parameters: `name/matrix` [inputs, size] and `name/bias`. */
export function linear(x: Tensor, name: string, size: number, options: LinearOptions = {}): Tensor {
  const { graph } = x;
  if (isQuantised(graph.weights, `${name}/matrix`)) return quantisedLinear(x, name, size, options.bound);
  const { deviation = widthOf(x) ** -0.5 } = options;
  const matrix = graph.parameter(`${name}/matrix`, [widthOf(x), size], { deviation });
  return add(matmul(x, matrix), graph.parameter(`${name}/bias`, [size], ZERO));
}

export interface TableOptions {
  readonly rows: number;
  readonly width: number;
  readonly deviation?: number;
}

/** Parameter: `name/table`. */
export function embed(ids: Tensor, name: string, { rows, width, deviation = 0.3 }: TableOptions): Tensor {
  const { graph } = ids;
  const table = `${name}/table`;
  if (!isQuantised(graph.weights, table)) {
    const vectors = gatherRows(graph.parameter(table, [rows, width], { deviation }), ids);
    graph.lookups.push({ table, ids, vectors });
    return vectors;
  }
  const bytes =
    rows * width > MOST_CONSTANT_BYTES
      ? graph.parameter(table, [rows, width], ZERO, 'int8')
      : storedConstant(graph, table, [rows, width], 'int8');
  const scales = storedConstant(graph, scaleName(table), [rows, 1]);
  return multiply(cast(gatherRows(bytes, ids), 'float32'), gatherRows(scales, ids));
}

/** Parameters: `name/gain` and `name/bias`. */
export function layerNorm(x: Tensor, name: string, epsilon?: number): Tensor {
  const gain = x.graph.parameter(`${name}/gain`, [widthOf(x)], { fill: 1 });
  return add(multiply(standardise(x, epsilon), gain), x.graph.parameter(`${name}/bias`, [widthOf(x)], ZERO));
}

/** A prime, so that every stride visits every pattern. */
export const DROPOUT_PATTERNS = 1021;

/**
 * Does nothing outside training. Each vector takes one of a fixed set of masks, chosen by two integers that are fed
 * with the batch: the runtime's own generator could not be restored from a checkpoint.
 */
export function dropout(x: Tensor, rate: number): Tensor {
  const { graph } = x;
  if (!graph.training || rate === 0) return x;
  const random = seededRandom(graph.training.seed, x.name);
  const patterns = graph.once(`dropout ${rate} ${widthOf(x)}`, () => {
    const masks = new Float32Array(DROPOUT_PATTERNS * widthOf(x));
    for (let index = 0; index < masks.length; index++) masks[index] = random() < rate ? 0 : 1 / (1 - rate);
    return graph.constant(masks, [DROPOUT_PATTERNS, widthOf(x)]);
  });
  const leading = x.shape.slice(0, -1);
  const strided = multiply(range(graph, productOf(leading)), graph.input('dropoutStride', [], 'int32'));
  const offset = multiply(
    graph.input('dropoutOffset', [], 'int32'),
    1 + Math.floor(random() * (DROPOUT_PATTERNS - 1)),
  );
  return multiply(
    x,
    gatherRows(patterns, reshape(remainder(add(strided, offset), DROPOUT_PATTERNS), leading)),
  );
}
