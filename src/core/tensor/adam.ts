// One training step as one graph: forward, backward, clipping and AdamW. Embedding tables are updated outside it.
import { add, atLeast, divide, multiply, squareRoot, subtract, sumOfSquares } from './arithmetic.js';
import { allGradientsOf, gradientsOf } from './gradients.js';
import { Graph, type Tensor } from './graph.js';
import { DROPOUT_PATTERNS } from './layers.js';
import { load } from './program.js';
import { randomBelow, type Random } from './random.js';
import { release } from './release.js';
import { EPSILON, MEAN_DECAY, SQUARE_DECAY, updateRows } from './row-adam.js';
import { floats, type Feeds, type Values, type Weights } from './values.js';
import type { RuntimeOptions } from './runtime.js';

/** Only these are ours to free or overwrite: the first weights may be shared with their owner. */
const madeByStep = new WeakSet<Values>();

export interface AdamOptions extends RuntimeOptions {
  readonly seed: number;
  /** The largest norm of all the gradients together. */
  readonly clipNorm: number;
  /** Applied to matrices and tables only. */
  readonly weightDecay: number;
  /** Multiplies a parameter's learning rate; 0 freezes it. */
  readonly rateFactor?: (parameter: string) => number;
}

export interface StepSetting {
  readonly learningRate: number;
  /** How many steps have updated these parameters before. */
  readonly stepsTaken: number;
  readonly random: Random;
}

/** Updates the weights from one batch, and gives its loss. The last step's arrays are freed, so copy any that you keep. */
export type TrainingStep = (batch: Feeds, setting: StepSetting) => Promise<number>;

/** Adam's running averages are kept among the weights, so saving those saves the optimiser too. */
export function withoutMoments(weights: Weights): Weights {
  return new Map([...weights].filter(([name]) => !/:(mean|square)$/.test(name)));
}

function updates(
  loss: Tensor,
  { clipNorm, weightDecay, rateFactor }: Required<Omit<AdamOptions, keyof RuntimeOptions>>,
): Record<string, Tensor> {
  const { graph } = loss;
  const all = allGradientsOf(loss);
  const gradients = gradientsOf(loss, all);
  if (gradients.size === 0) throw new Error('there is no parameter to train');
  const next: Record<string, Tensor> = {};
  const rowGradients = graph.lookups.flatMap(({ table, ids, vectors }, lookup) => {
    const gradient = all.get(vectors);
    if (!gradient) return [];
    gradients.delete(table);
    next[`ids:${lookup}`] = add(ids, 0);
    return (next[`rows:${lookup}`] = gradient);
  });
  const norm = squareRoot([...gradients.values(), ...rowGradients].map(sumOfSquares).reduce(add));
  const excess = (next.excess = atLeast(divide(norm, clipNorm), 1));
  const [learningRate, correction] = ['learningRate', 'biasCorrection'].map((name) => graph.input(name, []));
  for (const [name, unclipped] of gradients) {
    const dims = unclipped.shape as number[];
    const current = (suffix: string): Tensor => graph.parameter(name + suffix, dims, { fill: 0 });
    const average = (suffix: string, decay: number, weighted: Tensor): Tensor =>
      (next[`next:${name}${suffix}`] = add(multiply(current(suffix), decay), weighted));
    const weighted = multiply(unclipped, divide(graph.scalar(1 - MEAN_DECAY), excess));
    const mean = average(':mean', MEAN_DECAY, weighted);
    const square = average(
      ':square',
      SQUARE_DECAY,
      multiply(multiply(weighted, weighted), (1 - SQUARE_DECAY) / (1 - MEAN_DECAY) ** 2),
    );
    const rate = multiply(learningRate, rateFactor(name));
    const change = multiply(divide(mean, add(squareRoot(square), EPSILON)), multiply(rate, correction));
    const kept = dims.length > 1 ? multiply(current(''), add(multiply(rate, -weightDecay), 1)) : current('');
    next[`next:${name}`] = subtract(kept, change);
  }
  return next;
}

/** A table or its moments, as an array that may be overwritten. */
function owned(weights: Weights, name: string, dims: readonly number[]): Values {
  const values = weights.get(name);
  if (values && madeByStep.has(values)) return values;
  const copy = values ? { dims, data: values.data.slice() } : floats(...dims);
  weights.set(name, copy);
  madeByStep.add(copy);
  return copy;
}

/** `objective` builds a scalar loss. Parameters that `weights` lacks are added to it. */
export async function compileTraining(
  weights: Weights,
  objective: (graph: Graph) => Tensor,
  options: AdamOptions,
): Promise<TrainingStep> {
  const { seed, weightDecay, rateFactor = () => 1 } = options;
  const graph = new Graph(weights, { seed, learns: (name) => rateFactor(name) > 0 });
  const loss = objective(graph);
  const program = await load<string>(graph, { loss, ...updates(loss, { ...options, rateFactor }) }, options);
  return async (batch, { learningRate, stepsTaken, random }) => {
    const scalar = (value: number): Feeds[string] => ({ dims: [], data: floats().data.fill(value) });
    const pattern = (): Feeds[string] => ({
      dims: [],
      data: Int32Array.of(1 + randomBelow(DROPOUT_PATTERNS - 1, random)),
    });
    const biasCorrection =
      Math.sqrt(1 - SQUARE_DECAY ** (stepsTaken + 1)) / (1 - MEAN_DECAY ** (stepsTaken + 1));
    const results = await program.run({
      ...batch,
      learningRate: scalar(learningRate),
      biasCorrection: scalar(biasCorrection),
      dropoutStride: pattern(),
      dropoutOffset: pattern(),
    });
    const outdated: Values[] = [];
    for (const name of new Set(graph.lookups.map(({ table }) => table))) {
      const read = graph.lookups.flatMap(({ table }, lookup) =>
        table === name && results[`rows:${lookup}`]
          ? { ids: results[`ids:${lookup}`].data, gradients: results[`rows:${lookup}`].data }
          : [],
      );
      if (read.length === 0) continue;
      const { dims } = weights.get(name) as Values;
      const [table, mean, square] = ['', ':mean', ':square'].map((suffix) =>
        owned(weights, name + suffix, dims),
      );
      const step = {
        rate: learningRate * rateFactor(name),
        biasCorrection,
        weightDecay,
        excess: results.excess.data[0],
      };
      updateRows({ table, mean, square }, read, step);
    }
    for (const [output, values] of Object.entries(results)) {
      if (output.startsWith('rows:')) outdated.push(values);
      if (!output.startsWith('next:')) continue;
      const name = output.slice('next:'.length);
      const old = weights.get(name) as Values;
      if (madeByStep.has(old)) outdated.push(old);
      weights.set(name, values);
      madeByStep.add(values);
    }
    release(outdated);
    return results.loss.data[0];
  };
}
