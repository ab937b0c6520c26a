import { expect, test } from '@jest/globals';
import { transformerLayer } from '../../../src/core/model/transformer.js';
import { compileTraining } from '../../../src/core/tensor/training-step.js';
import { multiply, total } from '../../../src/core/tensor/arithmetic.js';
import { Graph } from '../../../src/core/tensor/graph.js';
import { dropout, embed, linear } from '../../../src/core/tensor/layers.js';
import { lstm } from '../../../src/core/tensor/lstm.js';
import { compile, load } from '../../../src/core/tensor/program.js';
import { dequantise, quantise } from '../../../src/core/tensor/quantise.js';
import { seededRandom } from '../../../src/core/tensor/random.js';
import { floats, type Weights } from '../../../src/core/tensor/values.js';
import { checkAgainstOracles, expectClose, noise, tf } from './oracle.js';

const lengths = [4, 2];
const mask = { dims: [2, 4], data: Float32Array.of(1, 1, 1, 1, 1, 1, 0, 0) };
const both = ['forward', 'backward'] as const;
const rowsOf = (x: tf.Tensor) => tf.unstack(x).map((row, index) => tf.slice(row, 0, lengths[index]));
const padded = (rows: tf.Tensor[]) =>
  tf.stack(
    rows.map((row) =>
      tf.pad(row, [
        [0, 4 - row.shape[0]],
        [0, 0],
      ]),
    ),
  );
const maskOf = (graph: Graph) => graph.constant(mask.data, mask.dims);

test('a BiLSTM treats a padded row as TensorFlow.js treats the row alone', () =>
  checkAgainstOracles(
    (graph) =>
      lstm(graph.parameter('x', [2, 4, 3], { fill: 0 }), 'l', {
        size: 2,
        directions: both,
        mask: maskOf(graph),
        bound: 1,
      }),
    (p) => {
      // TensorFlow.js orders the gates input, candidate, forget, output.
      const reorder = (sums: tf.Tensor) =>
        tf.concat(
          [0, 3, 2, 1].map((gate) => tf.split(sums, 4, sums.rank - 1)[gate]),
          sums.rank - 1,
        );
      const run = (row: tf.Tensor, direction: string) => {
        const kernel = reorder(
          tf.concat([p[`l/${direction}/matrix`], p[`l/${direction}/recurrent/matrix`]]),
        ) as tf.Tensor2D;
        let state = [tf.zeros([1, 2]), tf.zeros([1, 2])] as [tf.Tensor2D, tf.Tensor2D];
        const step = (x: tf.Tensor) =>
          (state = tf.basicLSTMCell(
            0,
            kernel,
            reorder(p[`l/${direction}/bias`]) as tf.Tensor1D,
            x as tf.Tensor2D,
            ...state,
          ))[1];
        return tf.concat(tf.split(row, row.shape[0]).map(step));
      };
      return padded(
        rowsOf(p.x).map((row) =>
          tf.concat([run(row, 'forward'), tf.reverse(run(tf.reverse(row, 0), 'backward'), 0)], 1),
        ),
      );
    },
  ));

test('a transformer layer ignores padding', () =>
  checkAgainstOracles(
    (graph) => {
      const options = { heads: 2, feedForwardSize: 5, epsilon: 1e-5, mask: maskOf(graph) };
      return multiply(
        transformerLayer(graph.parameter('x', [2, 4, 4], { fill: 0 }), 't', options),
        graph.constant(mask.data, [2, 4, 1]),
      );
    },
    (p) => {
      const dense = (x: tf.Tensor, name: string) =>
        tf.add(tf.matMul(x, p[`t/${name}/matrix`]), p[`t/${name}/bias`]);
      const norm = (x: tf.Tensor, name: string) => {
        const { mean, variance } = tf.moments(x, -1, true);
        return tf.add(
          tf.mul(tf.div(tf.sub(x, mean), tf.sqrt(tf.add(variance, 1e-5))), p[`t/${name}/gain`]),
          p[`t/${name}/bias`],
        );
      };
      const layer = (x: tf.Tensor) => {
        const [q, k, v] = ['query', 'key', 'value'].map((name) => tf.split(dense(x, name), 2, 1));
        const heads = [0, 1].map((h) =>
          tf.matMul(tf.softmax(tf.div(tf.matMul(q[h], k[h], false, true), Math.SQRT2)), v[h]),
        );
        const attended = norm(tf.add(x, dense(tf.concat(heads, 1), 'output')), 'attentionNorm');
        const wide = dense(attended, 'expand');
        const activated = tf.mul(tf.div(wide, 2), tf.add(tf.erf(tf.div(wide, Math.SQRT2)), 1));
        return norm(tf.add(attended, dense(activated, 'contract')), 'outputNorm');
      };
      return padded(rowsOf(p.x).map(layer));
    },
  ));

function smallNetwork(graph: Graph) {
  const words = embed(graph.input('ids', ['batch', 'length'], 'int32'), 'words', { rows: 9, width: 8 });
  const states = lstm(words, 'l', {
    size: 6,
    directions: both,
    mask: graph.input('mask', ['batch', 'length']),
    bound: 1,
  });
  return { fixedScale: linear(states, 'a', 5, { bound: 1 }), rowScale: linear(states, 'b', 5) };
}

test('int8 layers stay close to float, and a row does not depend on its batch', async () => {
  const weights: Weights = new Map();
  smallNetwork(new Graph(weights, { seed: 1, learns: () => true }));
  const [exact, rounded] = await Promise.all(
    [dequantise(quantise(weights)), quantise(weights)].map((each) => compile(each, smallNetwork)),
  );
  const batch = { ids: { dims: [2, 4], data: Int32Array.of(1, 2, 3, 4, 8, 7, 0, 0) }, mask };
  const [expected, together] = [await exact.run(batch), await rounded.run(batch)];
  const alone = await rounded.run({
    ids: { dims: [1, 2], data: Int32Array.of(8, 7) },
    mask: { dims: [1, 2], data: Float32Array.of(1, 1) },
  });
  for (const name of ['fixedScale', 'rowScale'] as const) {
    expectClose(together[name].data, expected[name].data, 0.02);
    expect(together[name].data.slice(20, 30)).toEqual(alone[name].data);
  }
});

test('dropout zeroes its share of the values and keeps the mean', async () => {
  const graph = new Graph(new Map(), { seed: 1, learns: () => true });
  const program = await load(graph, { kept: dropout(graph.input('x', ['rows', 50]), 0.25) });
  const pattern = (value: number) => ({ dims: [], data: Int32Array.of(value) });
  const x = { dims: [200, 50], data: floats(200, 50).data.fill(3) };
  const run = async (offset: number) =>
    (await program.run({ x, dropoutStride: pattern(7), dropoutOffset: pattern(offset) })).kept.data;
  const kept = await run(1);
  expect(new Set(kept)).toEqual(new Set([0, 4]));
  expect(kept.filter((value) => value === 0).length / kept.length).toBeCloseTo(0.25, 1);
  expect(await run(1)).toEqual(kept);
  expect(await run(2)).not.toEqual(kept);
});

test('Adam with clipping follows TensorFlow.js', async () => {
  const start = noise([5]);
  const weights: Weights = new Map([['w', start]]);
  const squares = (graph: Graph) =>
    total(multiply(graph.parameter('w', [5], { fill: 0 }), graph.parameter('w', [5], { fill: 0 })));
  const step = await compileTraining(weights, squares, { seed: 1, clipNorm: 1.5, weightDecay: 0 });
  const w = tf.variable(tf.tensor(start.data));
  const adam = tf.train.adam(0.1, 0.9, 0.99, 1e-8);
  for (let stepsTaken = 0; stepsTaken < 8; stepsTaken++) {
    await step({}, { learningRate: 0.1, stepsTaken, random: seededRandom(1) });
    const gradient = tf.mul(w, 2);
    adam.applyGradients({ [w.name]: tf.div(gradient, tf.maximum(tf.div(tf.norm(gradient), 1.5), 1)) });
  }
  expectClose(weights.get('w')!.data, w.dataSync());
});

test('the rows of a table that a batch reads move as Adam moves them, and the rest stay', async () => {
  const start = noise([4, 3]);
  const weights: Weights = new Map([['t/table', start]]);
  const before = start.data.slice();
  const squares = (graph: Graph) => {
    const rows = embed(graph.constant(Int32Array.of(2, 0, 2), [3], 'int32'), 't', { rows: 4, width: 3 });
    return total(multiply(rows, rows));
  };
  const step = await compileTraining(weights, squares, { seed: 1, clipNorm: 100, weightDecay: 0 });
  const table = tf.variable(tf.tensor(start.data, [4, 3]));
  const adam = tf.train.adam(0.1, 0.9, 0.99, 1e-8);
  for (let stepsTaken = 0; stepsTaken < 8; stepsTaken++) {
    await step({}, { learningRate: 0.1, stepsTaken, random: seededRandom(1) });
    adam.applyGradients({ [table.name]: tf.mul(table, tf.tensor([[2], [0], [4], [0]])) });
  }
  expectClose(weights.get('t/table')!.data, table.dataSync());
  expect(start.data).toEqual(before);
});
