// The parser's losses, per token of the batch. targets.ts makes their inputs.
import { remember, stateWidths, step, stepInput, symbolLogits } from '../core/model/attention.js';
import type { AttentionConfig, ChartConfig, ModelConfig } from '../core/model/config.js';
import { symbolsOf } from '../core/model/derivation.js';
import { encode, TOKENS, type EncoderSetting } from '../core/model/encoder.js';
import {
  bracketLogits,
  chainLogits,
  editingTermLogits,
  sentenceEndLogits,
  wordLogits,
  writingLogits,
} from '../core/model/heads.js';
import { add, divide, multiply, sigmoid, total } from '../core/tensor/arithmetic.js';
import type { Graph, Tensor } from '../core/tensor/graph.js';
import { dropout } from '../core/tensor/layers.js';
import { binaryCrossEntropy, crossEntropy } from '../core/tensor/losses.js';
import { scan } from '../core/tensor/scan.js';
import { reshape, widthOf, zeros } from '../core/tensor/shaping.js';
import { imitationLoss, ORIGINAL, originalStates, type Shrinking } from './shrink.js';

/** Beside the chart, the attention decoder has this much say in the shared encoder. */
const SECOND_DECODER_WEIGHT = 0.4;

/** A segmenter that is being shrunk takes this much of its targets from what it said before. */
const ORIGINAL_ENDS_SHARE = 0.6;

function classLoss(logits: Tensor, classes: string, weights: string): Tensor {
  const { graph } = logits;
  const shape = logits.shape.slice(0, -1);
  return crossEntropy(logits, graph.input(classes, shape, 'int32'), graph.input(weights, shape));
}

function flagLoss(logits: Tensor, targets: string, weights: string): Tensor {
  const { graph, shape } = logits;
  return binaryCrossEntropy(logits, graph.input(targets, shape), graph.input(weights, shape));
}

function perToken(loss: Tensor): Tensor {
  return divide(loss, total(loss.graph.input('mask', TOKENS)));
}

function writingLoss(states: Tensor, { name }: EncoderSetting): Tensor {
  return flagLoss(writingLogits(states, name), 'writing', 'writingWeights');
}

function chartLoss(states: Tensor, brackets: Tensor, chart: ChartConfig, chainCount: number): Tensor {
  return add(
    flagLoss(brackets, 'brackets', 'bracketWeights'),
    classLoss(chainLogits(states, chart, chainCount), 'chains', 'chainWeights'),
  );
}

function attentionLoss(
  states: Tensor,
  brackets: Tensor | undefined,
  config: AttentionConfig,
  symbolCount: number,
): Tensor {
  const { graph } = states;
  const memory = {
    ...remember(states, config),
    brackets: brackets && sigmoid(brackets),
    mask: graph.input('mask', TOKENS),
  };
  const inputs = stepInput(memory, ['steps', 'batch'], config, symbolCount);
  const initial = stateWidths(config, widthOf(memory.values)).map((width) => zeros(graph, ['batch', width]));
  const [outputs] = scan(initial, [inputs], (previous, [input]) => step(previous, input, memory, config));
  return classLoss(symbolLogits(outputs, inputs, config, symbolCount), 'symbols', 'symbolWeights');
}

export function sentenceLoss(
  graph: Graph,
  config: ModelConfig,
  setting: EncoderSetting,
  withAttention: boolean,
  shrink?: Shrinking,
): Tensor {
  const { chart, attention, heads = [] } = config.architecture;
  const encoded = encode(graph, setting);
  const states = dropout(encoded, setting.config.dropout / 2);
  const { labels, tags } = wordLogits(states, config.tags.length);
  const losses = [flagLoss(labels, 'labels', 'labelWeights'), classLoss(tags, 'tags', 'tagWeights')];
  if (heads.includes('editingTerm'))
    losses.push(flagLoss(editingTermLogits(states), 'editingTerms', 'editingTermWeights'));
  if (heads.includes('writing')) losses.push(writingLoss(states, setting));
  const brackets = chart && bracketLogits(states, chart);
  if (chart && brackets) losses.push(chartLoss(states, brackets, chart, config.chains.length));
  if (attention && withAttention) {
    const loss = attentionLoss(states, brackets, attention, symbolsOf(config.labels).length);
    losses.push(multiply(loss, chart ? SECOND_DECODER_WEIGHT : 1));
  }
  if (shrink?.encoder === 'parser')
    losses.push(imitationLoss(encoded, originalStates(graph, setting), shrink));
  return perToken(losses.reduce(add));
}

export function segmenterLoss(
  graph: Graph,
  config: ModelConfig,
  setting: EncoderSetting,
  shrink?: Shrinking,
): Tensor {
  const states = encode(graph, setting);
  const logits = reshape(sentenceEndLogits(states), TOKENS);
  if (shrink?.encoder !== 'segmenter') {
    const loss = flagLoss(logits, 'ends', 'mask');
    return perToken(
      config.architecture.heads?.includes('writing') ? add(loss, writingLoss(states, setting)) : loss,
    );
  }
  const original = originalStates(graph, setting);
  const targets = add(
    multiply(sigmoid(reshape(sentenceEndLogits(original, ORIGINAL), TOKENS)), ORIGINAL_ENDS_SHARE),
    multiply(graph.input('ends', TOKENS), 1 - ORIGINAL_ENDS_SHARE),
  );
  const loss = binaryCrossEntropy(logits, targets, graph.input('mask', TOKENS));
  return perToken(add(loss, imitationLoss(states, original, shrink)));
}
