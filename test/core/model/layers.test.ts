import { test } from '@jest/globals';
import { stateWidths, step } from '../../../src/core/model/attention.js';
import { contourCnn } from '../../../src/core/model/contour-cnn.js';
import { multiply } from '../../../src/core/tensor/arithmetic.js';
import { scan } from '../../../src/core/tensor/scan.js';
import { zeros } from '../../../src/core/tensor/shaping.js';
import { checkAgainstOracles, noise, tf } from '../tensor/oracle.js';

test('the contour CNN pools each filter over time', () => {
  const contours = noise([2, 2, 52]);
  return checkAgainstOracles(
    (graph) => contourCnn(graph.input('contours', ['batch', 2, 52]), 'c'),
    (p) => {
      const signals = tf.transpose(tf.tensor3d(contours.data, [2, 2, 52]), [0, 2, 1]);
      const pooled = (width: number) => {
        const filtered = tf.conv1d(
          signals,
          tf.transpose(p[`c/${width}/filters`] as tf.Tensor3D, [2, 1, 0]),
          1,
          'valid',
        );
        return tf.max(tf.relu(tf.add(filtered, p[`c/${width}/bias`])), 1);
      };
      return tf.concat([10, 25, 50].map(pooled), 1);
    },
    { contours },
  );
});

test('location-aware attention equals a convolution over the last weights, and ignores padding', () => {
  const [length, real] = [26, 23];
  const config = {
    layers: 1,
    units: 2,
    embeddingSize: 2,
    attentionSize: 3,
    location: true,
    guided: false,
    dropout: 0,
  };
  const mask = { dims: [1, length], data: new Float32Array(length).fill(1, 0, real) };
  return checkAgainstOracles(
    (graph) => {
      const mask = graph.input('mask', ['batch', 'length']);
      const ones = graph.input('ones', ['batch', 'length', 1]);
      const [keys, values] = [3, 2].map((width) =>
        multiply(graph.parameter(`memory${width}`, [1, 1, width], { fill: 0 }), ones),
      );
      const inputs = multiply(
        graph.parameter('inputs', [3, 1, 2], { fill: 0 }),
        graph.input('one', ['batch', 1]),
      );
      const initial = stateWidths(config, 2).map((width) => zeros(graph, ['batch', width]));
      return scan(initial, [inputs], (states, [input]) =>
        step(states, input, { keys, values, mask }, config),
      )[0];
    },
    (p) => {
      const dense = (x: tf.Tensor, name: string) =>
        tf.add(tf.matMul(x, p[`attention/${name}/matrix`]), p[`attention/${name}/bias`]);
      const spread = tf.tensor(noise([1, length, 1]).data.slice(0, real), [real, 1]);
      const [keys, values] = [3, 2].map((width) =>
        tf.mul(tf.reshape(p[`memory${width}`], [1, width]), spread),
      );
      const filters = tf.reshape(
        tf.slice(p['attention/location/filters'], 5, 41 * 5),
        [41, 1, 5],
      ) as tf.Tensor3D;
      let [weights, context, hidden, cell] = [real, 2, 2, 2].map((width) => tf.zeros([1, width]));
      return tf.stack(
        tf.unstack(p.inputs).map((input) => {
          const [i, o, f, g] = tf.split(dense(tf.concat([input, context, hidden], 1), '0'), 4, 1);
          cell = tf.add(tf.mul(tf.sigmoid(f), cell), tf.mul(tf.sigmoid(i), tf.tanh(g)));
          hidden = tf.mul(tf.sigmoid(o), tf.tanh(cell));
          const located = tf.conv1d(tf.reshape(weights, [real, 1]) as tf.Tensor2D, filters, 1, 'same');
          const evidence = tf.add(tf.add(keys, dense(hidden, 'query')), dense(located, 'location'));
          weights = tf.softmax(tf.reshape(dense(tf.tanh(evidence), 'score'), [1, real]));
          context = tf.matMul(weights, values);
          return tf.concat([hidden, context], 1);
        }),
      );
    },
    { mask, ones: noise([1, length, 1]), one: { dims: [1, 1], data: Float32Array.of(1) } },
  );
});
