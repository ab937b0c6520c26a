// Operations that move numbers without changing them. Negative axes count from the end.
import type { Dim, Graph, Shape, Tensor } from './graph.js';

export function axisOf(x: Tensor, axis: number): number {
  return axis < 0 ? x.shape.length + axis : axis;
}

/** The size of the last axis, which layers need to be fixed. */
export function widthOf(x: Tensor): number {
  return x.shape.at(-1) as number;
}

export function reshape(x: Tensor, shape: Shape): Tensor {
  if (shape.join() === x.shape.join()) return x;
  // To spare the nodes that would look sizes up, 0 keeps the input's, and -1 takes what is left.
  const kept = shape.map((dim, axis) => (typeof dim === 'string' && dim === x.shape[axis] ? 0 : dim));
  const named = kept.findIndex((dim) => typeof dim === 'string');
  const sizes = named < 0 ? kept : kept.with(named, -1);
  return x.graph.apply('Reshape', [x, x.graph.sizes(sizes)], {
    shape,
    gradients: [(g) => reshape(g, x.shape)],
  });
}

export function productOf(shape: Shape): Dim {
  const fixed = shape.reduce<number>((size, dim) => (typeof dim === 'number' ? size * dim : size), 1);
  const names = shape.filter((dim) => typeof dim === 'string');
  return names.length === 0 ? fixed : [...names, ...(fixed === 1 ? [] : [fixed])].join('*');
}

/** A matrix with one row for each vector along the last axis. */
export function asRows(x: Tensor): Tensor {
  return reshape(x, [productOf(x.shape.slice(0, -1)), widthOf(x)]);
}

/** Inserts an axis of size 1, which is at `axis` in the result. */
export function withAxis(x: Tensor, axis: number): Tensor {
  return reshape(x, x.shape.toSpliced(axis < 0 ? axisOf(x, axis) + 1 : axis, 0, 1));
}

export function transpose(x: Tensor, order: readonly number[]): Tensor {
  const inverse = order.map((_, axis) => order.indexOf(axis));
  return x.graph.apply('Transpose', [x], {
    shape: order.map((axis) => x.shape[axis]),
    attributes: { perm: order },
    gradients: [(g) => transpose(g, inverse)],
  });
}

export function swapAxes(x: Tensor, first: number, second: number): Tensor {
  const [a, b] = [axisOf(x, first), axisOf(x, second)];
  return transpose(x, [...x.shape.keys()].with(a, b).with(b, a));
}

export function reverse(x: Tensor, axis: number): Tensor {
  const range = [-1, -(2 ** 31), axis, -1].map((value) => x.graph.sizes([value]));
  return x.graph.apply('Slice', [x, ...range], { shape: x.shape, gradients: [(g) => reverse(g, axis)] });
}

export function expand(x: Tensor, shape: Shape): Tensor {
  return x.graph.apply('Expand', [x, x.graph.sizes(shape)], { shape });
}

export function zeros(graph: Graph, shape: Shape): Tensor {
  return graph.once(`zeros ${shape}`, () =>
    graph.apply('ConstantOfShape', [graph.sizes(shape)], { shape, type: 'float32' }),
  );
}

/** The integers from 0 up to `size`. */
export function range(graph: Graph, size: Dim): Tensor {
  return graph.once(`range ${size}`, () => {
    const limit = cast(reshape(graph.sizes([size]), []), 'int32');
    return graph.apply('Range', [graph.scalar(0, 'int32'), limit, graph.scalar(1, 'int32')], {
      shape: [size],
    });
  });
}

export const TYPE_CODES = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7, bool: 9 } as const;

export function cast(x: Tensor, type: Tensor['type']): Tensor {
  return x.graph.apply('Cast', [x], { shape: x.shape, type, attributes: { to: TYPE_CODES[type] } });
}

export function concat(parts: readonly Tensor[], axis = -1): Tensor {
  const [first] = parts;
  if (parts.length === 1) return first;
  const { graph } = first;
  const sizes = parts.map((part) => part.shape.at(axis) as number);
  const shape = first.shape.with(
    axis,
    sizes.reduce((total, size) => total + size),
  );
  const output = graph.tensor(shape, first.type, graph.learnsFrom(parts));
  graph.addNode({ operator: 'Concat', inputs: parts, outputs: [output], attributes: { axis } });
  if (output.learns) {
    graph.scope.tape.push({
      inputs: parts,
      outputs: [output],
      backward: ([g]) => (g ? split(g, sizes, axis) : []),
    });
  }
  return output;
}

export function split(x: Tensor, sizes: readonly number[], axis = -1): Tensor[] {
  if (sizes.length === 1) return [x];
  const { graph } = x;
  const outputs = sizes.map((size) => graph.tensor(x.shape.with(axis, size), x.type, graph.learnsFrom([x])));
  graph.addNode({ operator: 'Split', inputs: [x, graph.sizes(sizes)], outputs, attributes: { axis } });
  if (outputs[0].learns) {
    graph.scope.tape.push({
      inputs: [x],
      outputs,
      backward: (gradients) => [
        concat(
          outputs.map((output, index) => gradients[index] ?? zeros(graph, output.shape)),
          axis,
        ),
      ],
    });
  }
  return outputs;
}

/** Looks up vectors along the last axis of `source`, numbered across all its other axes. */
export function gatherRows(source: Tensor, indices: Tensor): Tensor {
  const { graph } = source;
  const table = asRows(source);
  // ScatterND would be quicker, but this runtime's threads race on repeated rows.
  const scatter = (gradient: Tensor): Tensor => {
    const rows = asRows(gradient);
    const targets = expand(reshape(indices, [rows.shape[0], 1]), rows.shape);
    return graph.apply('ScatterElements', [zeros(graph, table.shape), targets, rows], {
      shape: table.shape,
      attributes: { reduction: 'add' },
    });
  };
  return graph.apply('Gather', [table, indices], {
    shape: [...indices.shape, widthOf(table)],
    gradients: [scatter],
  });
}
