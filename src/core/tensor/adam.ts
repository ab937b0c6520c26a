// One training step as one graph: forward, backward, clipping and AdamW.
import { add, atLeast, divide, multiply, squareRoot, subtract, total } from './arithmetic.js';
import { gradientsOf } from './gradients.js';
import { Graph, type Tensor } from './graph.js';
import { DROPOUT_PATTERNS } from './layers.js';
import { load } from './program.js';
import { randomBelow, type Random } from './random.js';
import { release } from './release.js';
import { floats, type Feeds, type Values, type Weights } from './values.js';
import type { RuntimeOptions } from './runtime.js';

const MEAN_DECAY = 0.9;
const SQUARE_DECAY = 0.99;
const EPSILON = 1e-8;

/** Only these are ours to free: the first weights may be shared with their owner. */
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
  const gradients = gradientsOf(loss);
  if (gradients.size === 0) throw new Error('there is no parameter to train');
  const norm = squareRoot(
    [...gradients.values()].map((gradient) => total(multiply(gradient, gradient))).reduce(add),
  );
  const excess = atLeast(divide(norm, clipNorm), 1);
  const [learningRate, correction] = ['learningRate', 'biasCorrection'].map((name) => graph.input(name, []));
  const next: Record<string, Tensor> = {};
  for (const [name, unclipped] of gradients) {
    const dims = unclipped.shape as number[];
    const current = (suffix: string): Tensor => graph.parameter(name + suffix, dims, { fill: 0 });
    const average = (suffix: string, decay: number, sample: Tensor): Tensor =>
      (next[`next:${name}${suffix}`] = add(multiply(current(suffix), decay), multiply(sample, 1 - decay)));
    const gradient = divide(unclipped, excess);
    const mean = average(':mean', MEAN_DECAY, gradient);
    const square = average(':square', SQUARE_DECAY, multiply(gradient, gradient));
    const rate = multiply(learningRate, rateFactor(name));
    const change = multiply(divide(mean, add(squareRoot(square), EPSILON)), multiply(rate, correction));
    const kept = dims.length > 1 ? multiply(current(''), add(multiply(rate, -weightDecay), 1)) : current('');
    next[`next:${name}`] = subtract(kept, change);
  }
  return next;
}

/** `objective` builds a scalar loss. Parameters that `weights` lacks are added to it. */
export async function compileTraining(
  weights: Weights,
  objective: (graph: Graph) => Tensor,
  options: AdamOptions,
): Promise<TrainingStep> {
  const { seed, rateFactor = () => 1 } = options;
  const graph = new Graph(weights, { seed, learns: (name) => rateFactor(name) > 0 });
  const loss = objective(graph);
  const program = await load<string>(graph, { loss, ...updates(loss, { ...options, rateFactor }) }, options);
  return async (batch, { learningRate, stepsTaken, random }) => {
    const scalar = (value: number): Feeds[string] => ({ dims: [], data: floats().data.fill(value) });
    const pattern = (): Feeds[string] => ({
      dims: [],
      data: Int32Array.of(1 + randomBelow(DROPOUT_PATTERNS - 1, random)),
    });
    const { loss, ...next } = await program.run({
      ...batch,
      learningRate: scalar(learningRate),
      biasCorrection: scalar(
        Math.sqrt(1 - SQUARE_DECAY ** (stepsTaken + 1)) / (1 - MEAN_DECAY ** (stepsTaken + 1)),
      ),
      dropoutStride: pattern(),
      dropoutOffset: pattern(),
    });
    const outdated: Values[] = [];
    for (const [output, values] of Object.entries(next)) {
      const name = output.slice('next:'.length);
      const old = weights.get(name) as Values;
      if (madeByStep.has(old)) outdated.push(old);
      weights.set(name, values);
      madeByStep.add(values);
    }
    release(outdated);
    return loss.data[0];
  };
}
