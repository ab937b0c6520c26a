import '@tensorflow/tfjs-backend-cpu';
import * as tf from '@tensorflow/tfjs-core';
// Registers the gradients.
import '@tensorflow/tfjs-layers';
import { expect } from '@jest/globals';
import { multiply, total } from '../../../src/core/tensor/arithmetic.js';
import { gradientsOf } from '../../../src/core/tensor/gradients.js';
import { Graph, type Tensor } from '../../../src/core/tensor/graph.js';
import { load } from '../../../src/core/tensor/program.js';
import { seededRandom } from '../../../src/core/tensor/random.js';
import { floats, type Feeds, type Weights } from '../../../src/core/tensor/values.js';

tf.env().set('PROD', true);
export { tf };

export function noise(dims: readonly number[], key = '') {
  const random = seededRandom(key, dims.join());
  return { dims, data: floats(...dims).data.map(() => random() * 2 - 1) };
}

export function expectClose(actual: ArrayLike<number>, expected: ArrayLike<number>, tolerance = 1e-4) {
  expect(actual.length).toBe(expected.length);
  const errors = Array.from(
    actual,
    (value, index) => Math.abs(value - expected[index]) / (1 + Math.abs(expected[index])),
  );
  expect(Math.max(...errors)).toBeLessThan(tolerance);
}

/** Compares a definition's values and gradients with TensorFlow.js, and its gradients with finite differences. */
export async function checkAgainstOracles(
  define: (graph: Graph) => Tensor,
  reference: (parameters: Record<string, tf.Tensor>) => tf.Tensor,
  feeds: Feeds = {},
) {
  const weights: Weights = new Map();
  const graph = new Graph(weights, { seed: 1, learns: () => true });
  const result = define(graph);
  const loss = total(multiply(result, graph.input('probe', result.shape)));
  const gradients = Object.fromEntries(gradientsOf(loss));
  const program = await load<string>(graph, { result, loss, ...gradients });
  for (const [name, { dims }] of weights) weights.set(name, noise(dims, name));

  const names = [...weights.keys()];
  const tensors = [...weights.values()].map(({ dims, data }) => tf.tensor(data as Float32Array, [...dims]));
  const apply = (...values: tf.Tensor[]) =>
    reference(Object.fromEntries(names.map((name, index) => [name, values[index]])));
  const expected = apply(...tensors);
  const probe = noise(expected.shape, 'probe');
  const run = () => program.run({ ...feeds, probe });
  const actual = await run();
  expectClose(actual.result.data, expected.dataSync());
  const expectedGradients = tf.grads(apply)(tensors, tf.tensor(probe.data, expected.shape));

  for (const [index, name] of names.entries()) {
    expectClose(actual[name].data, expectedGradients[index].dataSync(), 1e-3);
    const { data } = weights.get(name)!;
    const [position, step] = [data.length >> 1, 2e-3];
    const original = data[position];
    data[position] = original + step;
    const above = (await run()).loss.data[0];
    data[position] = original - step;
    const below = (await run()).loss.data[0];
    data[position] = original;
    expectClose([actual[name].data[position]], [(above - below) / (2 * step)], 2e-2);
  }
}
