// wav2vec 2.0 (Baevski et al. 2020) with a CTC head: the log probability of each letter every 20 ms.
import { transformerLayer } from '../../core/model/transformer.js';
import { add, gelu, logSoftmax, matmul } from '../../core/tensor/arithmetic.js';
import { groupedConvolution, patches } from '../../core/tensor/convolutions.js';
import type { Graph, Tensor } from '../../core/tensor/graph.js';
import { layerNorm, linear } from '../../core/tensor/layers.js';
import { compile } from '../../core/tensor/program.js';
import { withAxis } from '../../core/tensor/shaping.js';
import { floats, type Values, type Weights } from '../../core/tensor/values.js';
import type { Wav2Vec2Config } from './checkpoint.js';
import type { RuntimeOptions } from '../../core/tensor/runtime.js';

export const STEP_SAMPLES = 320;
/** The samples that one step hears. */
const FIELD_SAMPLES = 400;
/** The convolutions run on pieces this long, whose activations stay in the processor's cache. */
const PIECE_STEPS = 20;
const PIECE_SAMPLES = (PIECE_STEPS - 1) * STEP_SAMPLES + FIELD_SAMPLES;
const EPSILON = 1e-5;

function featureEncoder(graph: Graph, config: Wav2Vec2Config): Tensor {
  const { conv_dim: sizes, conv_kernel: widths, conv_stride: strides } = config;
  const heard = patches(graph.input('samples', [PIECE_SAMPLES, 1]), widths[0], strides[0]);
  const filtered = matmul(heard, graph.input('filters', [widths[0], sizes[0]]));
  let x = gelu(add(filtered, graph.input('offsets', [sizes[0]])));
  for (let layer = 1; layer < sizes.length; layer++)
    x = gelu(linear(patches(x, widths[layer], strides[layer]), `convolution${layer}`, sizes[layer]));
  return x;
}

function contextNetwork(graph: Graph, config: Wav2Vec2Config): Tensor {
  const size = config.hidden_size;
  const features = graph.input('features', ['steps', config.conv_dim[config.conv_dim.length - 1]]);
  const projected = linear(layerNorm(features, 'featureNorm'), 'projection', size);
  const filterShape = [size, size / config.num_conv_pos_embedding_groups, config.num_conv_pos_embeddings];
  const positions = add(
    groupedConvolution(projected, graph.parameter('positions/filters', filterShape, { fill: 0 })),
    graph.parameter('positions/bias', [size], { fill: 0 }),
  );
  let x = withAxis(layerNorm(add(projected, gelu(positions)), 'inputNorm'), 0);
  const options = {
    heads: config.num_attention_heads,
    feedForwardSize: config.intermediate_size,
    epsilon: EPSILON,
  };
  for (let layer = 0; layer < config.num_hidden_layers; layer++)
    x = transformerLayer(x, `layer${layer}`, options);
  return logSoftmax(linear(x, 'letters', config.vocab_size));
}

/**
 * The first convolution with its group norm folded in. The norm needs each filter's mean and variance over
 * the whole window, and both follow from the mean and covariance of the few samples that a filter spans.
 */
function normalisedFilters(
  signal: Float32Array,
  weights: Weights,
  stride: number,
): Record<'filters' | 'offsets', Values> {
  const [raw, gain, bias] = ['convolution0/filters', 'groupNorm/gain', 'groupNorm/bias'].map(
    (name) => weights.get(name) as Values,
  );
  const [size, , width] = raw.dims;
  const count = Math.floor((signal.length - width) / stride) + 1;
  const means = new Float64Array(width);
  const products = new Float64Array(width * width);
  for (let first = 0; first < count * stride; first += stride)
    for (let a = 0; a < width; a++) {
      means[a] += signal[first + a] / count;
      for (let b = 0; b <= a; b++) products[a * width + b] += signal[first + a] * signal[first + b];
    }
  const [filters, offsets] = [floats(width, size), floats(size)];
  for (let channel = 0; channel < size; channel++) {
    const filter = raw.data.subarray(channel * width);
    let [mean, meanSquare] = [0, 0];
    for (let a = 0; a < width; a++) {
      mean += filter[a] * means[a];
      for (let b = 0; b <= a; b++)
        meanSquare += ((a === b ? 1 : 2) * filter[a] * filter[b] * products[a * width + b]) / count;
    }
    const scale = gain.data[channel] / Math.sqrt(Math.max(0, meanSquare - mean * mean) + EPSILON);
    for (let a = 0; a < width; a++) filters.data[a * size + channel] = filter[a] * scale;
    offsets.data[channel] = bias.data[channel] - mean * scale;
  }
  return { filters, offsets };
}

function standardised(samples: Float32Array): Float32Array {
  const mean = samples.reduce((sum, value) => sum + value, 0) / samples.length;
  const variance = samples.reduce((sum, value) => sum + (value - mean) ** 2, 0) / samples.length;
  const deviation = Math.sqrt(variance + 1);
  return samples.map((value) => (value - mean) / deviation);
}

/** Takes some seconds of sound, and gives the log probability of each symbol at each step. */
export type LetterModel = (samples: Float32Array) => Promise<Float32Array>;

export async function compileWav2Vec2(
  config: Wav2Vec2Config,
  weights: Weights,
  options?: RuntimeOptions,
): Promise<LetterModel> {
  const encoder = await compile(weights, (graph) => ({ features: featureEncoder(graph, config) }), options);
  const context = await compile(weights, (graph) => ({ letters: contextNetwork(graph, config) }), options);
  const size = config.conv_dim[config.conv_dim.length - 1];
  return async (samples) => {
    const steps = Math.floor((samples.length - FIELD_SAMPLES) / STEP_SAMPLES) + 1;
    if (steps < 1) return new Float32Array(0);
    const signal = standardised(samples);
    const firstLayer = normalisedFilters(signal, weights, config.conv_stride[0]);
    const features = floats(steps, size);
    for (let step = 0; step < steps; step += PIECE_STEPS) {
      const piece = floats(PIECE_SAMPLES, 1);
      piece.data.set(signal.subarray(step * STEP_SAMPLES, step * STEP_SAMPLES + PIECE_SAMPLES));
      const found = await encoder.run({ samples: piece, ...firstLayer });
      features.data.set(found.features.data.subarray(0, (steps - step) * size), step * size);
    }
    return (await context.run({ features })).letters.data;
  };
}
