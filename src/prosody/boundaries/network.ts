// From the cues of a word and its neighbours to a boundary: linear for any language, and a network for each corpus.
import range from 'lodash-es/range.js';
import * as z from 'zod/mini';
import { add, matmul, multiply, relu, sigmoid, subtract } from '../../core/tensor/arithmetic.js';
import type { Graph, Tensor } from '../../core/tensor/graph.js';
import { dropout, linear } from '../../core/tensor/layers.js';
import { compile, type Program } from '../../core/tensor/program.js';
import { concat, reshape, split } from '../../core/tensor/shaping.js';
import { floats, type Values, type Weights } from '../../core/tensor/values.js';
import { COLUMNS, columnsOf, SCALES } from './cues.js';
import { GROUP_NAMES } from './measures.js';

/** The output that every corpus trains. */
export const GENERAL = 'general';

export const boundaryNetworkSchema = z.strictObject({
  groups: z.array(z.enum(GROUP_NAMES)).check(z.minLength(1)),
  scales: z.array(z.enum(SCALES)).check(z.minLength(1)),
  /** Words read on each side. */
  context: z.int().check(z.gte(0), z.lte(16)),
  units: z.int().check(z.gte(1), z.lte(1024)),
});
export type BoundaryShape = z.output<typeof boundaryNetworkSchema>;

/** Corpora differ in what they call a boundary, so each has an output of its own after the general one. */
export interface BoundaryLayout extends BoundaryShape {
  readonly conventions: readonly string[];
}

/** A word among the cues of all its speaker's words. */
export interface Place {
  readonly cues: Float32Array;
  readonly word: number;
}

const DROPOUT = 0.1;
const BATCH_WORDS = 512;

/** For each number that `cueInput` gives a word, its column, and how many words later the word that it describes is. */
export function windowOf({
  groups,
  scales,
  context,
}: BoundaryShape): ((typeof COLUMNS)[number] & { offset: number })[] {
  const columns = columnsOf(groups, scales);
  return range(-context, context + 1).flatMap((offset) =>
    columns.map((column) => ({ ...COLUMNS[column], offset })),
  );
}

/** The pause as it is, the z-scores of the rest of the word, and its neighbours' durations: the cues that travel. */
function generalMask(shape: BoundaryShape): Float32Array {
  return Float32Array.from(windowOf(shape), ({ group, measure, scale, offset }) => {
    const isBestScale = shape.scales.length === 1 || scale === (group === 'pause' ? 'raw' : 'z');
    const isNear = offset === 0 || (Math.abs(offset) === 1 && measure === 'duration');
    return Number(scale !== 'known' && isBestScale && isNear);
  });
}

/** One set for words whose pause is known, and one for those whose length may hide it. */
export function generalWeights(graph: Graph, shape: BoundaryShape): Tensor {
  const mask = generalMask(shape);
  const weights = graph.parameter(`${GENERAL}/weights`, [2 * mask.length], { fill: 0 });
  return multiply(reshape(weights, [mask.length, 2]), graph.constant(mask, [mask.length, 1]));
}

/** Logistic regression. Hidden layers learn to recognise each corpus, and then do worse in a new language than the pause alone. */
function generalLogits(cues: Tensor, shape: BoundaryShape): Tensor {
  const { graph } = cues;
  const sums = add(
    matmul(cues, generalWeights(graph, shape)),
    graph.parameter(`${GENERAL}/bias`, [2], { fill: -2 }),
  );
  const [paused, hidden] = split(sums, [1, 1]);
  const flag = Float32Array.from(windowOf(shape), ({ group, scale, offset }) =>
    Number(group === 'pause' && scale === 'known' && offset === 0),
  );
  const isKnown = matmul(cues, graph.constant(flag, [flag.length, 1]));
  return add(hidden, multiply(subtract(paused, hidden), isKnown));
}

/** Gives [words, conventions]. */
export function boundaryLogits(graph: Graph, layout: BoundaryLayout): Tensor {
  const cues = graph.input('cues', ['words', windowOf(layout).length]);
  let x = cues;
  for (const name of ['first', 'second']) x = dropout(relu(linear(x, name, layout.units)), DROPOUT);
  return concat([
    generalLogits(cues, layout),
    linear(x, 'conventions', layout.conventions.length - 1, { deviation: 0.02 }),
  ]);
}

/** Beyond the speaker's first and last words, nothing is known. */
export function cueInput(
  places: readonly Place[],
  { groups, scales, context }: BoundaryShape,
): Values<Float32Array> {
  const columns = columnsOf(groups, scales);
  // A matrix with one row takes another path through the runtime, which rounds differently.
  const input = floats(Math.max(2, places.length), (2 * context + 1) * columns.length);
  const { data } = input;
  let at = 0;
  for (const { cues, word } of places) {
    for (let other = word - context; other <= word + context; other++, at += columns.length) {
      const from = other * COLUMNS.length;
      if (from < 0 || from >= cues.length) continue;
      for (let column = 0; column < columns.length; column++)
        data[at + column] = cues[from + columns[column]];
    }
  }
  return input;
}

export class BoundaryNetwork {
  private constructor(
    private readonly layout: BoundaryLayout,
    private readonly program: Program<'probabilities'>,
  ) {}

  static async of(layout: BoundaryLayout, weights: Weights): Promise<BoundaryNetwork> {
    return new BoundaryNetwork(
      layout,
      await compile(weights, (graph) => ({ probabilities: sigmoid(boundaryLogits(graph, layout)) })),
    );
  }

  /** For each place, the probability that a phrase ends with its word. */
  async probabilities(places: readonly Place[], convention = GENERAL): Promise<Float32Array> {
    const { conventions } = this.layout;
    const output = conventions.indexOf(convention);
    const probabilities = new Float32Array(places.length);
    for (let first = 0; first < places.length; first += BATCH_WORDS) {
      const batch = places.slice(first, first + BATCH_WORDS);
      const { data } = (await this.program.run({ cues: cueInput(batch, this.layout) })).probabilities;
      batch.forEach((_, row) => (probabilities[first + row] = data[row * conventions.length + output]));
    }
    return probabilities;
  }
}
