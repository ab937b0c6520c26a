// Element-wise operations, reductions and matrix products, each beside its gradient. Shapes broadcast.
import type { Shape, Tensor } from './graph.js';
import { asRows, axisOf, cast, expand, productOf, reshape, swapAxes } from './shaping.js';

type Operand = Tensor | number;

function broadcast(a: Shape, b: Shape): Shape {
  const [long, short] = a.length >= b.length ? [a, b] : [b, a];
  return long.map((dim, axis) => {
    const other = short[axis - long.length + short.length] ?? 1;
    if (dim !== other && dim !== 1 && other !== 1)
      throw new Error(`the shapes [${a}] and [${b}] do not match`);
    return dim === 1 ? other : dim;
  });
}

/** Undoes broadcasting in a gradient. */
export function sumTo(x: Tensor, shape: Shape): Tensor {
  const extra = x.shape.length - shape.length;
  const axes = [...x.shape.keys()].filter((axis) => x.shape[axis] !== (shape[axis - extra] ?? 1));
  return reshape(axes.length > 0 ? sum(x, axes) : x, shape);
}

function binary(
  operator: string,
  ...rules: ((gradient: Tensor, a: Tensor, b: Tensor, result: Tensor) => Tensor)[]
) {
  return (a: Tensor, operand: Operand): Tensor => {
    const b = typeof operand === 'number' ? a.graph.scalar(operand, a.type as 'float32' | 'int32') : operand;
    const result: Tensor = a.graph.apply(operator, [a, b], {
      shape: broadcast(a.shape, b.shape),
      gradients: rules.map((rule, index) => (g) => sumTo(rule(g, a, b, result), [a, b][index].shape)),
    });
    return result;
  };
}

function unary(operator: string, rule?: (gradient: Tensor, x: Tensor, result: Tensor) => Tensor) {
  return (x: Tensor): Tensor => {
    const result: Tensor = x.graph.apply(operator, [x], {
      shape: x.shape,
      gradients: rule && [(g) => rule(g, x, result)],
    });
    return result;
  };
}

type Unary = (x: Tensor) => Tensor;
type Binary = (a: Tensor, b: Operand) => Tensor;

export const add: Binary = binary(
  'Add',
  (g) => g,
  (g) => g,
);
export const subtract: Binary = binary(
  'Sub',
  (g) => g,
  (g) => multiply(g, -1),
);
export const multiply: Binary = binary(
  'Mul',
  (g, _, b) => multiply(g, b),
  (g, a) => multiply(g, a),
);
export const divide: Binary = binary(
  'Div',
  (g, _, b) => divide(g, b),
  (g, _, b, y) => multiply(divide(multiply(g, y), b), -1),
);
export const remainder: Binary = binary('Mod');
/** Passes no gradient. */
export const atLeast: Binary = binary('Max');

const sign: Unary = unary('Sign');
export const absolute: Unary = unary('Abs', (g, x) => multiply(g, sign(x)));
export const exp: Unary = unary('Exp', (g, _, y) => multiply(g, y));
export const squareRoot: Unary = unary('Sqrt', (g, _, y) => divide(g, multiply(y, 2)));
export const relu: Unary = unary('Relu', (g, _, y) => multiply(g, sign(y)));
export const tanh: Unary = unary('Tanh', (g, _, y) => subtract(g, multiply(g, multiply(y, y))));
export const sigmoid: Unary = unary('Sigmoid', (g, _, y) => multiply(g, subtract(y, multiply(y, y))));
export const softplus: Unary = unary('Softplus', (g, x) => multiply(g, sigmoid(x)));
const erf: Unary = unary('Erf', (g, x) =>
  multiply(multiply(g, 2 / Math.sqrt(Math.PI)), exp(multiply(multiply(x, x), -1))),
);

export function gelu(x: Tensor): Tensor {
  return multiply(multiply(x, 0.5), add(erf(divide(x, Math.SQRT2)), 1));
}

/** 1 where the two are equal, and 0 elsewhere. */
export function equal(a: Tensor, b: Tensor): Tensor {
  return cast(
    a.graph.apply('Equal', [a, b], { shape: broadcast(a.shape, b.shape), type: 'bool' }),
    'float32',
  );
}

export function clip(x: Tensor, low: number, high: number): Tensor {
  const { graph } = x;
  const limits = [low, high].map((limit) => graph.scalar(limit, x.type as 'float32' | 'int32'));
  const result: Tensor = graph.apply('Clip', [x, ...limits], {
    shape: x.shape,
    gradients: [(g) => multiply(g, equal(x, result))],
  });
  return result;
}

function reducedShape(x: Tensor, axes: readonly number[]): Shape {
  return axes.reduce<Shape>((shape, axis) => shape.with(axisOf(x, axis), 1), x.shape);
}

/** The summed axes stay, with size 1. */
export function sum(x: Tensor, axes: readonly number[]): Tensor {
  return x.graph.apply('ReduceSum', [x, x.graph.sizes(axes)], {
    shape: reducedShape(x, axes),
    gradients: [(g) => expand(g, x.shape)],
  });
}

export function total(x: Tensor): Tensor {
  return sumTo(x, []);
}

/** Passes no gradient. */
export function sumOfSquares(x: Tensor): Tensor {
  const row = reshape(x, [1, productOf(x.shape)]);
  return reshape(product(row, row, { transB: 1 }, [1, 1]), []);
}

/** The axis stays, with size 1. Ties share the gradient. */
export function max(x: Tensor, axis: number): Tensor {
  const toWinners = (gradient: Tensor): Tensor => {
    const winners = equal(x, result);
    return multiply(winners, divide(gradient, sum(winners, [axis])));
  };
  const result: Tensor = x.graph.apply('ReduceMax', [x, x.graph.sizes([axis])], {
    shape: reducedShape(x, [axis]),
    gradients: [toWinners],
  });
  return result;
}

/** Over the last axis. */
export const softmax: Unary = unary('Softmax', (g, _, y) =>
  multiply(y, subtract(g, sum(multiply(g, y), [-1]))),
);
export const logSoftmax: Unary = unary('LogSoftmax', (g, _, y) =>
  subtract(g, multiply(exp(y), sum(g, [-1]))),
);

/** Added to scores, turns a mask of 1 (keep) and 0 (padding) into no change and no chance. */
export function maskPenalty(mask: Tensor): Tensor {
  return multiply(subtract(mask, 1), 1e4);
}

/** Reads either side transposed, which saves the copy that transposing it first would make. */
function product(a: Tensor, b: Tensor, attributes: { transA?: 1; transB?: 1 }, shape: Shape): Tensor {
  return a.graph.apply('com.microsoft:FusedMatMul', [a, b], { shape, attributes });
}

/** The gradient of `matrix` in `matmul(left, matrix)`. */
export function matrixGradient(left: Tensor, matrix: Tensor, gradient: Tensor): Tensor {
  if (matrix.shape.length === 2) return product(asRows(left), asRows(gradient), { transA: 1 }, matrix.shape);
  const shape = [...gradient.shape.slice(0, -2), ...matrix.shape.slice(-2)];
  return sumTo(product(left, gradient, { transA: 1 }, shape), matrix.shape);
}

export function matmul(a: Tensor, b: Tensor): Tensor {
  const { graph } = a;
  const batch = broadcast(a.shape.slice(0, -2), b.shape.slice(0, -2));
  // Given a batch and one matrix, the runtime would multiply by that matrix once for each item.
  const toA = (g: Tensor): Tensor =>
    b.shape.length === 2
      ? reshape(product(asRows(g), b, { transB: 1 }, [productOf(a.shape.slice(0, -1)), b.shape[0]]), a.shape)
      : sumTo(product(g, b, { transB: 1 }, [...batch, ...a.shape.slice(-2)]), a.shape);
  const deferred = graph.learnsFrom([a]) && b.learns && b.scope !== graph.scope && graph.scope.products;
  const result = graph.apply('MatMul', [a, b], {
    shape: [...batch, a.shape[a.shape.length - 2], b.shape[b.shape.length - 1]],
    gradients: deferred ? [toA] : [toA, (g) => matrixGradient(a, b, g)],
  });
  if (deferred) deferred.push({ left: a, matrix: b, result });
  return result;
}

/** Slides filters [count, channels, width] along signals [batch, channels, length], with no padding. */
export function convolve(signals: Tensor, filters: Tensor): Tensor {
  const { graph } = signals;
  const width = filters.shape[2] as number;
  const swapped = (x: Tensor): Tensor => swapAxes(x, 0, 1);
  const toSignals = (g: Tensor): Tensor =>
    graph.apply('ConvTranspose', [g, filters], { shape: signals.shape });
  return graph.apply('Conv', [signals, filters], {
    shape: [signals.shape[0], filters.shape[0], (signals.shape[2] as number) - width + 1],
    gradients: [toSignals, (g) => swapped(convolve(swapped(signals), swapped(g)))],
  });
}

/** Zero mean and unit variance over the last axis. */
export function standardise(x: Tensor, epsilon = 1e-5): Tensor {
  const { graph } = x;
  const width = x.shape.at(-1) as number;
  const mean = (values: Tensor): Tensor => multiply(sum(values, [-1]), 1 / width);
  // InstanceNormalization is three times as fast, but it rounds all rows alike only if each starts on 16 bytes.
  const isAligned = x.shape.length === 3 && width % 4 === 0;
  const [operator, size] = isAligned ? ['InstanceNormalization', x.shape[1]] : ['LayerNormalization', width];
  const [gain, bias] = [1, 0].map((fill) =>
    graph.once(`${size} of ${fill}`, () => expand(graph.scalar(fill), [size])),
  );
  const backward = (g: Tensor): Tensor => {
    const centred = subtract(x, mean(x));
    const deviation = squareRoot(add(mean(multiply(centred, centred)), epsilon));
    return divide(subtract(subtract(g, mean(g)), multiply(result, mean(multiply(g, result)))), deviation);
  };
  const result: Tensor = graph.apply(operator, [x, gain, bias], {
    shape: x.shape,
    attributes: { epsilon: { float: epsilon } },
    gradients: [backward],
  });
  return result;
}
