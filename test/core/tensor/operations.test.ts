import { test } from '@jest/globals';
import * as op from '../../../src/core/tensor/arithmetic.js';
import type { Tensor } from '../../../src/core/tensor/graph.js';
import { binaryCrossEntropy, crossEntropy } from '../../../src/core/tensor/losses.js';
import * as shaping from '../../../src/core/tensor/shaping.js';
import { checkAgainstOracles, tf } from './oracle.js';

type Case = [string, number[][], (...inputs: Tensor[]) => Tensor, (...inputs: tf.Tensor[]) => tf.Tensor];
const ids = (x: Tensor, values: number[]) =>
  x.graph.constant(Int32Array.from(values), [values.length], 'int32');
const fixed = (x: Tensor, values: number[]) => x.graph.constant(Float32Array.from(values), [values.length]);
const cube = [2, 3, 4];

// prettier-ignore
const cases: Case[] = [
  ['add', [cube, [3, 1]], op.add, tf.add],
  ['subtract', [[4], cube], op.subtract, tf.sub],
  ['multiply', [[2, 1, 4], [3, 1]], op.multiply, tf.mul],
  ['divide', [cube, [4]], (a, b) => op.divide(a, op.add(b, 2)), (a, b) => tf.div(a, tf.add(b, 2))],
  ['absolute', [cube], op.absolute, tf.abs],
  ['exp', [cube], op.exp, tf.exp],
  ['squareRoot', [cube], (x) => op.squareRoot(op.add(x, 2)), (x) => tf.sqrt(tf.add(x, 2))],
  ['relu', [cube], op.relu, tf.relu],
  ['tanh', [cube], op.tanh, tf.tanh],
  ['sigmoid', [cube], op.sigmoid, tf.sigmoid],
  ['softplus', [cube], op.softplus, tf.softplus],
  ['gelu', [cube], op.gelu, (x) => tf.mul(tf.div(x, 2), tf.add(tf.erf(tf.div(x, Math.SQRT2)), 1))],
  ['clip', [cube], (x) => op.clip(x, -0.5, 0.4), (x) => tf.clipByValue(x, -0.5, 0.4)],
  ['sum', [cube], (x) => op.sum(x, [0, -1]), (x) => tf.sum(x, [0, 2], true)],
  ['max', [cube], (x) => op.max(x, -1), (x) => tf.max(x, 2, true)],
  ['softmax', [cube], op.softmax, (x) => tf.softmax(x)],
  ['logSoftmax', [cube], op.logSoftmax, (x) => tf.logSoftmax(x)],
  ['matmul by a matrix', [cube, [4, 5]], op.matmul, (a, b) => tf.reshape(tf.matMul(tf.reshape(a, [6, 4]), b), [2, 3, 5])],
  ['matmul in batches', [cube, [2, 4, 5]], op.matmul, (a, b) => tf.matMul(a, b)],
  ['convolve', [[2, 3, 7], [4, 3, 2]], op.convolve,
    (x, f) => tf.transpose(tf.conv1d(tf.transpose(x as tf.Tensor3D, [0, 2, 1]), tf.transpose(f as tf.Tensor3D, [2, 1, 0]), 1, 'valid'), [0, 2, 1])],
  ['standardise', [cube], (x) => op.standardise(x),
    (x) => tf.div(tf.sub(x, tf.mean(x, -1, true)), tf.sqrt(tf.add(tf.moments(x, -1, true).variance, 1e-5)))],
  ['transpose', [cube], (x) => shaping.transpose(x, [1, 2, 0]), (x) => tf.transpose(x, [1, 2, 0])],
  ['reverse', [cube], (x) => shaping.reverse(x, 1), (x) => tf.reverse(x, 1)],
  ['concat', [cube, [2, 3, 1]], (a, b) => shaping.concat([a, b]), (a, b) => tf.concat([a, b], 2)],
  ['split', [cube], (x) => shaping.split(x, [1, 2], 1)[1], (x) => tf.slice(x, [0, 1, 0], [2, 2, 4])],
  ['gatherRows, with a row taken twice', [cube], (x) => shaping.gatherRows(x, ids(x, [3, 0, 3])),
    (x) => tf.gather(tf.reshape(x, [6, 4]), tf.tensor1d([3, 0, 3], 'int32'))],
  ['crossEntropy', [[3, 4]], (x) => crossEntropy(x, ids(x, [2, 0, 1]), fixed(x, [1, 0.5, 0])),
    (x) => tf.losses.softmaxCrossEntropy(tf.oneHot([2, 0, 1], 4), x, [1, 0.5, 0], 0, tf.Reduction.SUM)],
  ['binaryCrossEntropy', [[3]], (x) => binaryCrossEntropy(x, fixed(x, [1, 0.2, 0]), fixed(x, [1, 2, 0])),
    (x) => tf.losses.sigmoidCrossEntropy(tf.tensor([1, 0.2, 0]), x, [1, 2, 0], 0, tf.Reduction.SUM)],
];

test.each(cases)('%s has the right values and gradients', (_, shapes, ours, theirs) =>
  checkAgainstOracles(
    (graph) => ours(...shapes.map((dims, index) => graph.parameter(`p${index}`, dims, { fill: 0 }))),
    (parameters) => theirs(...Object.values(parameters)),
  ),
);
