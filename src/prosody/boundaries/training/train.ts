// Training the model of `prosody boundaries`.
import * as z from 'zod/mini';
import { BOUNDARY_CORPORA, type BoundaryCorpusName } from '../corpora/corpora.js';
import type { BoundaryConfig } from '../model.js';
import {
  type BoundaryLayout,
  boundaryLogits,
  BoundaryNetwork,
  boundaryNetworkSchema,
  cueInput,
  GENERAL,
  generalWeights,
  type Place,
  windowOf,
} from '../network.js';
import { add, multiply, sum, total } from '../../../core/tensor/arithmetic.js';
import type { Graph, Tensor } from '../../../core/tensor/graph.js';
import { binaryCrossEntropy } from '../../../core/tensor/losses.js';
import { type Random, randomBelow } from '../../../core/tensor/random.js';
import { concat, split } from '../../../core/tensor/shaping.js';
import { type Feeds, floats } from '../../../core/tensor/values.js';
import { train } from '../../../training/loop.js';
import type { BoundaryCorpus, BoundarySample } from './data.js';
import { bestThreshold } from './threshold.js';
import type { SavedModel } from '../../../core/model/model-file.js';

export const boundaryRecipeSchema = z.strictObject({
  kind: z.literal('boundaries'),
  corpora: z.array(z.enum(Object.keys(BOUNDARY_CORPORA) as BoundaryCorpusName[])).check(z.minLength(1)),
  network: boundaryNetworkSchema,
  /** For each corpus. */
  steps: z.int().check(z.gte(1)),
  learningRate: z.number().check(z.gt(0)),
  weightDecay: z.number().check(z.gte(0)),
  /** Holds the general weights of pitch and intensity near 0: their cues differ most between languages. */
  soundPenalty: z.number().check(z.gte(0)),
  /** Of the words, to be read with no audio; half of them with swallowed pauses too. */
  poorerShare: z.number().check(z.gte(0), z.lte(1)),
  seed: z.int(),
});
export type BoundaryRecipe = z.output<typeof boundaryRecipeSchema>;

const BATCH_WORDS = 240;
const RATES = `${GENERAL}/rates`;
/** The few linear weights have further to go than the network's. */
const GENERAL_RATE = 8;

/** Languages count alike, however many corpora and words they have. The weights sum to 1. */
export function languageWeights(corpora: readonly Pick<BoundaryCorpus, 'language'>[]): number[] {
  const languages = corpora.map(({ language }) => language);
  return languages.map(
    (own) => 1 / new Set(languages).size / languages.filter((other) => other === own).length,
  );
}

function batchFeeds(
  corpora: readonly BoundaryCorpus[],
  { network, poorerShare }: BoundaryRecipe,
  random: Random,
): Feeds {
  const shares = languageWeights(corpora);
  const drawn = shares.flatMap((weight, corpus) =>
    Array.from({ length: Math.round(weight * BATCH_WORDS) }, () => {
      const { train: samples } = corpora[corpus];
      const { cues, poorerCues, word, boundary } = samples[randomBelow(samples.length, random)];
      return {
        corpus,
        word,
        boundary,
        cues: random() < poorerShare ? poorerCues[random() < 0.5 ? 'timing' : 'swallowed'] : cues,
      };
    }),
  );
  const outputs = 1 + corpora.length;
  const [targets, weights] = [floats(drawn.length, 1), floats(drawn.length, outputs)];
  const membership = floats(drawn.length, corpora.length);
  drawn.forEach(({ corpus, boundary }, row) => {
    targets.data[row] = Number(boundary);
    weights.data[row * outputs] = weights.data[row * outputs + 1 + corpus] = 1 / drawn.length;
    shares.forEach(
      (share, other) => (membership.data[row * corpora.length + other] = Number(other === corpus) - share),
    );
  });
  return { cues: cueInput(drawn, network), targets, weights, membership };
}

function loss(graph: Graph, layout: BoundaryLayout, soundPenalty: number): Tensor {
  const corpora = layout.conventions.length - 1;
  const [general, own] = split(boundaryLogits(graph, layout), [1, corpora]);
  // How often a corpus marks a boundary goes here, and stays out of the general weights.
  const rates = graph.parameter(RATES, [corpora], { fill: 0 });
  const offsets = sum(multiply(graph.input('membership', ['words', corpora]), rates), [-1]);
  const fit = binaryCrossEntropy(
    concat([add(general, offsets), own]),
    graph.input('targets', ['words', 1]),
    graph.input('weights', ['words', 1 + corpora]),
  );
  const penalties = Float32Array.from(windowOf(layout), ({ group }) =>
    group === 'pitch' || group === 'intensity' ? soundPenalty / 2 : 0,
  );
  const weights = generalWeights(graph, layout);
  return add(
    fit,
    total(multiply(multiply(weights, weights), graph.constant(penalties, [penalties.length, 1]))),
  );
}

/** Learns from the corpora's train splits, and sets the thresholds on their dev splits. */
export async function trainBoundaries(
  recipe: BoundaryRecipe,
  corpora: readonly BoundaryCorpus[],
  log?: NodeJS.WritableStream,
): Promise<SavedModel<BoundaryConfig>> {
  const layout: BoundaryLayout = {
    ...recipe.network,
    conventions: [GENERAL, ...corpora.map(({ name }) => name)],
  };
  const weights = await train({
    objectives: { boundary: (graph) => loss(graph, layout, recipe.soundPenalty) },
    rateFactor: (name) => (name.startsWith(GENERAL) ? GENERAL_RATE : 1),
    planEpoch: () =>
      Array.from({ length: recipe.steps * corpora.length }, () => ({
        objective: 'boundary',
        feeds: (random) => batchFeeds(corpora, recipe, random),
      })),
    epochs: 1,
    learningRate: recipe.learningRate,
    weightDecay: recipe.weightDecay,
    clipNorm: 1,
    seed: recipe.seed,
    log,
  });

  weights.delete(RATES);
  const network = await BoundaryNetwork.of(layout, weights);
  const conventions = [];
  for (const name of layout.conventions) {
    const own = corpora.filter((corpus) => name === GENERAL || name === corpus.name);
    const thresholdFor = async (view: (sample: BoundarySample) => Place): Promise<number> => {
      const sets = [];
      for (const { dev } of own)
        sets.push({ samples: dev, scores: await network.probabilities(dev.map(view), name) });
      return bestThreshold(sets, languageWeights(own));
    };
    const usual = await thresholdFor((sample) => sample);
    const hiddenPauses =
      recipe.poorerShare > 0
        ? await thresholdFor(({ word, poorerCues }) => ({ word, cues: poorerCues.swallowed }))
        : usual;
    conventions.push({ name, thresholds: { usual, hiddenPauses } });
  }
  return { config: { kind: 'boundaries', network: recipe.network, conventions }, weights };
}
