// One training step: the forward and backward passes as one graph, then clipping and AdamW.
import groupBy from 'lodash-es/groupBy.js';
import { adamUpdate, adamUpdateRows, type AdamState, type AdamStep } from './adamw.js';
import { add, squareRoot, sumOfSquares } from './arithmetic.js';
import { allGradientsOf, gradientsOf } from './gradients.js';
import { Graph, type Lookup, type Tensor, type TrainingSetting } from './graph.js';
import { DROPOUT_PATTERNS } from './layers.js';
import { load } from './program.js';
import { randomBelow, type Random } from './random.js';
import { release } from './release.js';
import type { RuntimeOptions } from './runtime.js';
import { floats, type Feeds, type Values, type Weights } from './values.js';

/** Only these are ours to overwrite: the first weights may be shared with their owner. */
const copiedByStep = new WeakSet<Values>();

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

/** Updates the weights from one batch, and gives its loss. They change in place, so copy any that you keep. */
export type TrainingStep = (batch: Feeds, setting: StepSetting) => Promise<number>;

/** Adam's running averages are kept among the weights, so saving those saves the optimiser too. */
export function withoutMoments(weights: Weights): Weights {
  return new Map([...weights].filter(([name]) => !/:(mean|square)$/.test(name)));
}

function adamStateOf(weights: Weights, parameter: string): AdamState {
  const { dims } = weights.get(parameter) as Values;
  const [values, mean, square] = [parameter, `${parameter}:mean`, `${parameter}:square`].map((name) => {
    const current = weights.get(name);
    if (current && copiedByStep.has(current)) return current.data as Float32Array;
    const copy = floats(...dims);
    if (current) copy.data.set(current.data);
    weights.set(name, copy);
    copiedByStep.add(copy);
    return copy.data;
  });
  return { values, mean, square };
}

export interface TrainedParts {
  readonly loss: Tensor;
  /** The reads from tables that the loss depends on. */
  readonly lookups: readonly Lookup[];
  /** The parameters that it depends on, those tables included. */
  readonly trained: readonly string[];
}

/** `objective` builds a scalar loss. Parameters that `weights` lacks are added to it. */
export function trainedParts(
  weights: Weights,
  objective: (graph: Graph) => Tensor,
  { seed, rateFactor = () => 1, hasOwnLstm }: AdamOptions & Pick<TrainingSetting, 'hasOwnLstm'>,
): TrainedParts {
  const graph = new Graph(weights, { seed, hasOwnLstm, learns: (name) => rateFactor(name) > 0 });
  const loss = objective(graph);
  const reached = new Set([loss]);
  for (const { inputs, outputs } of graph.root.tape.toReversed())
    if (outputs.some((output) => reached.has(output))) for (const input of inputs) reached.add(input);
  const isTrained = (tensor: Tensor): boolean => tensor.learns && reached.has(tensor);
  const trained = [...graph.parameters].flatMap(([name, parameter]) => (isTrained(parameter) ? name : []));
  if (trained.length === 0) throw new Error('there is no parameter to train');
  return { loss, lookups: graph.lookups.filter(({ vectors }) => isTrained(vectors)), trained };
}

export function withDropoutPatterns(batch: Feeds, random: Random): Feeds {
  const pattern = (): Values => ({
    dims: [],
    data: Int32Array.of(1 + randomBelow(DROPOUT_PATTERNS - 1, random)),
  });
  return { ...batch, dropoutStride: pattern(), dropoutOffset: pattern() };
}

export function adamStepOf(
  weights: Weights,
  parameter: string,
  { learningRate, stepsTaken }: StepSetting,
  { weightDecay, rateFactor }: AdamOptions,
): AdamStep {
  return {
    rate: learningRate * (rateFactor?.(parameter) ?? 1),
    weightDecay: (weights.get(parameter) as Values).dims.length > 1 ? weightDecay : 0,
    stepsTaken,
  };
}

export async function compileTraining(
  weights: Weights,
  objective: (graph: Graph) => Tensor,
  options: AdamOptions,
): Promise<TrainingStep> {
  const { loss, lookups } = trainedParts(weights, objective, options);
  const all = allGradientsOf(loss);
  const tables = groupBy(lookups, 'table');
  const dense = [...gradientsOf(loss, all)].filter(([name]) => !tables[name]);
  const gradients = [
    ...dense,
    ...lookups.map(({ vectors }) => [vectors.name, all.get(vectors) as Tensor] as const),
  ];
  const outputs = {
    loss,
    norm: squareRoot(gradients.map(([, gradient]) => sumOfSquares(gradient)).reduce(add)),
    // Two parameters can share one gradient, and an input cannot be an output, so each is a tensor of its own.
    ...Object.fromEntries(gradients.map(([name, gradient]) => [`gradient:${name}`, copyOf(gradient)])),
    ...Object.fromEntries(lookups.map(({ ids, vectors }) => [`ids:${vectors.name}`, copyOf(ids)])),
  };
  const program = await load<string>(loss.graph, outputs, { threads: options.threads, startsQuickly: true });

  return async (batch, setting) => {
    const results = await program.run(withDropoutPatterns(batch, setting.random));
    const excess = Math.max(1, results.norm.data[0] / options.clipNorm);
    const stepFor = (name: string): AdamStep => ({ ...adamStepOf(weights, name, setting, options), excess });
    for (const [name] of dense)
      adamUpdate(adamStateOf(weights, name), results[`gradient:${name}`].data, stepFor(name));
    for (const [name, reads] of Object.entries(tables)) {
      const rows = reads.map(({ vectors }) => ({
        ids: results[`ids:${vectors.name}`].data,
        gradients: results[`gradient:${vectors.name}`],
      }));
      adamUpdateRows(adamStateOf(weights, name), rows, stepFor(name));
    }
    release(gradients.map(([name]) => results[`gradient:${name}`]));
    return results.loss.data[0];
  };
}

function copyOf(x: Tensor): Tensor {
  return x.graph.apply('Identity', [x], { shape: x.shape });
}
