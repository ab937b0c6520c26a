// What is read off the encoder's states: word labels, tags, sentence ends, brackets and their labels.
import { matmul, multiply, relu } from '../tensor/arithmetic.js';
import type { Tensor } from '../tensor/graph.js';
import { linear } from '../tensor/layers.js';
import { isQuantised } from '../tensor/quantise.js';
import { concat, gatherRows, split, swapAxes } from '../tensor/shaping.js';
import type { Weights } from '../tensor/values.js';
import type { ChartConfig } from './config.js';
import { STATE_BOUND } from './encoder.js';

/** Every token votes on whether its sentence is a question. */
export const WORD_LABELS = ['reparandum', 'filler', 'marker', 'interruption', 'repair', 'question'] as const;

/** How a token is written: the mark after it inside a sentence or at the end of a question, and its case. */
export const WRITING_LABELS = ['comma', 'questionMark', 'capitalised', 'inCapitals'] as const;

const READS_STATES = { bound: STATE_BOUND, deviation: 0.02 };

export function wordLogits(states: Tensor, tagCount: number): Record<'labels' | 'tags', Tensor> {
  const logits = linear(states, 'words', WORD_LABELS.length + tagCount, READS_STATES);
  const [labels, tags] = split(logits, [WORD_LABELS.length, tagCount]);
  return { labels, tags };
}

export function editingTermLogits(states: Tensor): Tensor {
  return linear(states, 'editingTerm', 1, READS_STATES);
}

export function writingLogits(states: Tensor, encoderName: string): Tensor {
  return linear(states, `${encoderName}/writing`, WRITING_LABELS.length, READS_STATES);
}

export function sentenceEndLogits(states: Tensor, encoderName = 'segmenter'): Tensor {
  return linear(states, `${encoderName}/ends`, 1, READS_STATES);
}

/**
 * [batch, first token, last token]: whether each span is a bracket, as one product of matrices.
 * Labels cost far more, so only the spans that the decoder chooses get one.
 */
export function bracketLogits(states: Tensor, { spanSize }: ChartConfig): Tensor {
  const [first, last] = split(linear(states, 'chart/edges', 2 * spanSize, { bound: STATE_BOUND }), [
    spanSize,
    spanSize,
  ]);
  return matmul(multiply(first, spanSize ** -0.5), swapAxes(last, 1, 2));
}

/** Whether the layer that labels spans reads the states as bytes, which are then all that it needs to be given. */
export const labelsFromBytes = (weights: Weights): boolean => isQuantised(weights, 'chart/hidden/matrix');

/** [spans, chains], for spans given by their first and last tokens, numbered across the batch. */
export function chainLogits(states: Tensor, { labelSize }: ChartConfig, chainCount: number): Tensor {
  const edges = ['spanFirsts', 'spanLasts'].map((name) =>
    gatherRows(states, states.graph.input(name, ['spans'], 'int32')),
  );
  const hidden = relu(linear(concat(edges), 'chart/hidden', labelSize, { bound: STATE_BOUND }));
  return linear(hidden, 'chart/chains', chainCount, { deviation: 0.02 });
}
