// Two small networks that tell a question from a statement by its F0 contour, after Themistocleous et al.
import { add, convolve, max, multiply, relu, sum } from '../../core/tensor/arithmetic.js';
import type { Graph, Tensor } from '../../core/tensor/graph.js';
import { dropout, linear } from '../../core/tensor/layers.js';
import { lstm } from '../../core/tensor/lstm.js';
import { concat, expand, reshape, split, swapAxes } from '../../core/tensor/shaping.js';
import { floats, type Values } from '../../core/tensor/values.js';
import { CONTOUR_STEPS, CONTOUR_VIEWS, ENDING_STEP_FRAMES, FINAL_RISE_FRAMES } from './contour.js';

export const QUESTION_NETWORKS = ['convnet', 'lstm'] as const;
export type QuestionNetwork = (typeof QUESTION_NETWORKS)[number];

const FILTERS = 16;
const FILTER_WIDTH = 5;
const LSTM_UNITS = 16;
const DROPOUT = 0.3;
/** The ConvNet averages its last pooled steps apart from the earlier ones. */
const ENDING_POOLS = 2;

/** Convolution, ReLU and max-pooling over pairs of steps. */
function convolutionBlock(signals: Tensor, name: string): Tensor {
  const { graph } = signals;
  const channels = signals.shape[1] as number;
  const deviation = (2 / (channels * FILTER_WIDTH)) ** 0.5;
  const filters = graph.parameter(`${name}/filters`, [FILTERS, channels, FILTER_WIDTH], { deviation });
  const responses = add(
    convolve(signals, filters),
    graph.parameter(`${name}/bias`, [FILTERS, 1], { fill: 0 }),
  );
  const pooled = ['batch', FILTERS, (responses.shape[2] as number) / 2];
  return relu(reshape(max(reshape(responses, [...pooled, 2]), -1), pooled));
}

/** The means of the earlier steps and of the last `count`, along the last of three axes. */
function meansAroundEnding(x: Tensor, count: number): Tensor[] {
  const sizes = [(x.shape[2] as number) - count, count];
  return split(x, sizes).map((part, at) => multiply(sum(part, [2]), 1 / sizes[at]));
}

const encoders: Record<QuestionNetwork, (views: Tensor) => Tensor> = {
  convnet(views) {
    const maps = convolutionBlock(convolutionBlock(views, 'first'), 'second');
    return reshape(concat(meansAroundEnding(maps, ENDING_POOLS)), ['batch', 2 * FILTERS]);
  },
  lstm(views) {
    const mask = expand(views.graph.scalar(1), ['batch', CONTOUR_STEPS]);
    const states = lstm(swapAxes(views, 1, 2), 'lstm', {
      size: LSTM_UNITS,
      directions: ['forward'],
      mask,
      bound: 4,
    });
    return reshape(split(states, [CONTOUR_STEPS - 1, 1], 1)[1], ['batch', LSTM_UNITS]);
  },
};

/**
 * For each contour of the input `views`, the log odds that it is a question's. The network learns a correction to
 * the height of the ending: with a few hundred examples, it would otherwise learn one voice's habits.
 */
export function questionLogits(graph: Graph, network: QuestionNetwork): Tensor {
  const views = graph.input('views', ['batch', CONTOUR_VIEWS, CONTOUR_STEPS]);
  const [ending] = split(views, [1, CONTOUR_VIEWS - 1], 1);
  const [, height] = meansAroundEnding(ending, FINAL_RISE_FRAMES / ENDING_STEP_FRAMES);
  const correction = linear(dropout(encoders[network](views), DROPOUT), 'question', 1, { deviation: 0.02 });
  return add(reshape(height, ['batch']), reshape(correction, ['batch']));
}

export function viewsInput(views: readonly Float32Array[]): Values<Float32Array> {
  const input = floats(views.length, CONTOUR_VIEWS, CONTOUR_STEPS);
  views.forEach((values, row) => input.data.set(values, row * values.length));
  return input;
}
