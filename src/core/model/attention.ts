// The LSTM decoder of Tran et al. 2018, one step at a time. Training loops over the step; search calls it.
import { add, clip, maskPenalty, matmul, multiply, softmax, subtract, tanh } from '../tensor/arithmetic.js';
import type { Dim, Graph, Tensor } from '../tensor/graph.js';
import { dropout, embed, linear } from '../tensor/layers.js';
import { lstmCell } from '../tensor/lstm.js';
import { concat, gatherRows, range, reshape, widthOf, withAxis } from '../tensor/shaping.js';
import { integers, type Values } from '../tensor/values.js';
import type { AttentionConfig } from './config.js';
import { WORD, type Derivation } from './derivation.js';
import { STATE_BOUND } from './encoder.js';

const LOCATION_FILTERS = 5;
const LOCATION_REACH = 20;
/** The current word, the one before it, and the first of the open bracket. */
const POINTERS = 3;

/** What the decoder reads of the sentence, as [rows, length, …]. Ids pick from the last two; the rest have a row for each step's row. */
export type Memory = Record<'keys' | 'values' | 'mask', Tensor> &
  Partial<Record<'pointers' | 'brackets', Tensor>>;

export function remember(
  states: Tensor,
  config: AttentionConfig,
): Pick<Memory, 'keys' | 'values' | 'pointers'> {
  const project = (name: string, size: number): Tensor =>
    linear(states, `attention/${name}`, size, { bound: STATE_BOUND });
  const keys = project('keys', config.attentionSize);
  if (!config.guided) return { keys, values: tanh(states) };
  return {
    keys,
    values: tanh(project('values', config.attentionSize)),
    pointers: tanh(project('pointers', POINTERS * config.embeddingSize)),
  };
}

/** Between steps: the attention weights, the context, then each layer's hidden state and cell. */
export function stateWidths({ layers, units }: AttentionConfig, valueWidth: number): Dim[] {
  return ['length', valueWidth, ...Array<number>(2 * layers).fill(units)];
}

export type StepIds = Record<'previous' | 'parent' | 'pointerIds' | 'bracketIds', Values<Int32Array>>;

export function stepIds(...leading: number[]): StepIds {
  return {
    previous: integers(...leading),
    parent: integers(...leading),
    pointerIds: integers(...leading, POINTERS),
    bracketIds: integers(...leading),
  };
}

export interface StepPlace {
  /** Where to write. */
  readonly slot: number;
  /** The sentence's row in the memory, its length, and the length that rows are padded to. */
  readonly row: number;
  readonly length: number;
  readonly paddedLength: number;
}

export function writeStepIds(
  ids: StepIds,
  { symbol, position, open }: Derivation,
  { slot, row, length, paddedLength }: StepPlace,
): void {
  const current = row * paddedLength + Math.min(position, length - 1);
  const before = Math.max(0, position - 1);
  const first = row * paddedLength + (open?.start ?? 0);
  ids.previous.data[slot] = symbol;
  ids.parent.data[slot] = 2 * (open?.symbol ?? WORD) + Number(position === length);
  ids.pointerIds.data[slot * POINTERS] = current * POINTERS;
  ids.pointerIds.data[slot * POINTERS + 1] = (row * paddedLength + before) * POINTERS + 1;
  ids.pointerIds.data[slot * POINTERS + 2] = first * POINTERS + 2;
  ids.bracketIds.data[slot] = first * paddedLength + before;
}

/** The decoder's input, [...leading, width], from the ids that `writeStepIds` gives. */
export function stepInput(
  memory: Memory,
  leading: readonly Dim[],
  config: AttentionConfig,
  symbolCount: number,
): Tensor {
  const { graph } = memory.keys;
  const { embeddingSize: width } = config;
  const ids = (name: keyof StepIds, ...trailing: number[]): Tensor =>
    graph.input(name, [...leading, ...trailing], 'int32');
  const symbols = (name: keyof StepIds, rows: number): Tensor =>
    clip(embed(ids(name), `attention/${name}`, { rows, width }), -1, 1);
  const previous = symbols('previous', symbolCount);
  if (!memory.pointers) return previous;
  const pointed = gatherRows(
    reshape(memory.pointers, [...memory.pointers.shape.slice(0, -1), POINTERS, width]),
    ids('pointerIds', POINTERS),
  );
  const parts = [
    previous,
    symbols('parent', 2 * symbolCount),
    reshape(pointed, [...leading, POINTERS * width]),
  ];
  if (!memory.brackets) return concat(parts);
  // The chart's belief that the open bracket ends here.
  const closes = gatherRows(withAxis(memory.brackets, -1), ids('bracketIds'));
  return concat([...parts, tanh(linear(closes, 'attention/closing', 16, { bound: 1 }))]);
}

/** The location filters as one banded matrix, which convolves a row of attention weights. */
function locationBand(graph: Graph): Tensor {
  return graph.once('location band', () => {
    const positions = range(graph, 'length');
    const reach = LOCATION_REACH + 1;
    const taps = add(clip(subtract(withAxis(positions, 1), withAxis(positions, 0)), -reach, reach), reach);
    const count = (2 * reach + 1) * LOCATION_FILTERS;
    const inReach = new Float32Array(count).fill(1, LOCATION_FILTERS, count - LOCATION_FILTERS);
    const filters = multiply(
      graph.parameter('attention/location/filters', [count, 1], { deviation: 1 }),
      graph.constant(inReach, [count, 1]),
    );
    const band = gatherRows(reshape(filters, [2 * reach + 1, LOCATION_FILTERS]), taps);
    return reshape(band, ['length', `length*${LOCATION_FILTERS}`]);
  });
}

function attend(
  hidden: Tensor,
  lastWeights: Tensor,
  memory: Memory,
  { attentionSize, location }: AttentionConfig,
): Tensor {
  let evidence = add(
    memory.keys,
    withAxis(linear(hidden, 'attention/query', attentionSize, { bound: 1 }), 1),
  );
  if (location) {
    const filtered = reshape(matmul(lastWeights, locationBand(hidden.graph)), [
      'batch',
      'length',
      LOCATION_FILTERS,
    ]);
    evidence = add(evidence, linear(filtered, 'attention/location', attentionSize));
  }
  const scores = reshape(linear(tanh(evidence), 'attention/score', 1, { bound: 1 }), ['batch', 'length']);
  return softmax(
    add(
      scores,
      hidden.graph.once('attention penalty', () => maskPenalty(memory.mask)),
    ),
  );
}

/** Gives the next states, and what `symbolLogits` reads. */
export function step(
  states: readonly Tensor[],
  input: Tensor,
  memory: Memory,
  config: AttentionConfig,
): { states: Tensor[]; outputs: [Tensor] } {
  const [lastWeights, lastContext, ...layers] = states;
  const nextLayers: Tensor[] = [];
  let below = concat([input, lastContext]);
  for (let layer = 0; layer < config.layers; layer++) {
    const [hidden, cell] = layers.slice(2 * layer);
    const next = lstmCell(
      linear(concat([below, hidden]), `attention/${layer}`, 4 * config.units, { bound: 1 }),
      cell,
    );
    nextLayers.push(...next);
    below = dropout(next[0], config.dropout);
  }
  const weights = attend(below, lastWeights, memory, config);
  const context = reshape(matmul(withAxis(weights, 1), memory.values), ['batch', widthOf(memory.values)]);
  return { states: [weights, context, ...nextLayers], outputs: [concat([below, context])] };
}

export function symbolLogits(
  output: Tensor,
  input: Tensor,
  config: AttentionConfig,
  symbolCount: number,
): Tensor {
  const hidden = tanh(
    linear(config.guided ? concat([output, input]) : output, 'attention/hidden', config.units, { bound: 1 }),
  );
  return linear(hidden, 'attention/symbols', symbolCount, { bound: 1 });
}
