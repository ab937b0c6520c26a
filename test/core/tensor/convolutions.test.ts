import { expect, test } from '@jest/globals';
import '@tensorflow/tfjs-backend-cpu';
import * as tf from '@tensorflow/tfjs-core';
import { matmul } from '../../../src/core/tensor/arithmetic.js';
import { groupedConvolution, patches } from '../../../src/core/tensor/convolutions.js';
import { compile } from '../../../src/core/tensor/program.js';
import { seededRandom } from '../../../src/core/tensor/random.js';
import { floats } from '../../../src/core/tensor/values.js';

const random = seededRandom(1);
const draw = (...dims: number[]) => ({ dims, data: floats(...dims).data.map(() => random() - 0.5) });
const closeTo = (tensor: tf.Tensor) => [...tensor.dataSync()].map((value) => expect.closeTo(value, 5));

test.each([
  [3, 2],
  [2, 2],
  [10, 5],
])('a matrix over patches of %i with stride %i is a convolution', async (width, stride) => {
  const [x, filters] = [draw(20, 3), draw(width * 3, 4)];
  const program = await compile(new Map(), (graph) => ({
    y: matmul(patches(graph.input('x', x.dims), width, stride), graph.input('filters', filters.dims)),
  }));
  const expected = tf.conv1d(
    tf.tensor2d(x.data, [20, 3]),
    tf.tensor3d(filters.data, [width, 3, 4]),
    stride,
    'valid',
  );
  expect([...(await program.run({ x, filters })).y.data]).toEqual(closeTo(expected));
});

test('a grouped convolution is one for each group, padded as wav2vec 2.0 pads it', async () => {
  const [x, filters] = [draw(9, 6), draw(6, 3, 4)];
  const program = await compile(new Map(), (graph) => ({
    y: groupedConvolution(graph.input('x', ['steps', 6]), graph.input('filters', filters.dims)),
  }));
  const groups = tf.split<tf.Tensor2D>(
    tf.pad(tf.tensor2d(x.data, [9, 6]), [
      [2, 1],
      [0, 0],
    ]),
    2,
    1,
  );
  const banks = tf.split<tf.Tensor3D>(tf.transpose(tf.tensor3d(filters.data, [6, 3, 4]), [2, 1, 0]), 2, 2);
  const expected = tf.concat(
    groups.map((group, index) => tf.conv1d(group, banks[index], 1, 'valid')),
    1,
  );
  expect([...(await program.run({ x, filters })).y.data]).toEqual(closeTo(expected));
});
