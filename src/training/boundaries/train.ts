// Training the model of `prosody boundaries`.
import * as z from 'zod/mini';
import { BOUNDARY_CORPORA, type BoundaryCorpusName } from '../../corpus/boundaries/corpora.js';
import type { SavedModel } from '../../model/model-folder.js';
import type { BoundaryConfig } from '../../prosody/boundaries/model.js';
import {
  type BoundaryLayout,
  boundaryLogits,
  BoundaryNetwork,
  boundaryNetworkSchema,
  cueInput,
  GENERAL,
} from '../../prosody/boundaries/network.js';
import { binaryCrossEntropy } from '../../tensor/losses.js';
import { type Random, randomBelow } from '../../tensor/random.js';
import { type Feeds, floats } from '../../tensor/values.js';
import { train } from '../loop.js';
import type { BoundaryCorpus } from './data.js';
import { bestThreshold } from './threshold.js';

export const boundaryRecipeSchema = z.strictObject({
  kind: z.literal('boundaries'),
  corpora: z.array(z.enum(Object.keys(BOUNDARY_CORPORA) as BoundaryCorpusName[])).check(z.minLength(1)),
  network: boundaryNetworkSchema,
  /** For each corpus. */
  steps: z.int().check(z.gte(1)),
  learningRate: z.number().check(z.gt(0)),
  weightDecay: z.number().check(z.gte(0)),
  /** Of the words, to be read with no audio; half of them with swallowed pauses too. */
  poorerShare: z.number().check(z.gte(0), z.lte(1)),
  seed: z.int(),
});
export type BoundaryRecipe = z.output<typeof boundaryRecipeSchema>;

const BATCH_WORDS = 240;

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
  const drawn = languageWeights(corpora).flatMap((weight, corpus) =>
    Array.from({ length: Math.round(weight * BATCH_WORDS) }, () => {
      const { train: samples } = corpora[corpus];
      const { cues, poorerCues, word, boundary } = samples[randomBelow(samples.length, random)];
      return {
        corpus,
        word,
        boundary,
        cues: random() < poorerShare ? poorerCues[randomBelow(2, random)] : cues,
      };
    }),
  );
  const outputs = 1 + corpora.length;
  const [targets, weights] = [floats(drawn.length, 1), floats(drawn.length, outputs)];
  drawn.forEach(({ corpus, boundary }, row) => {
    targets.data[row] = Number(boundary);
    weights.data[row * outputs] = weights.data[row * outputs + 1 + corpus] = 0.5 / drawn.length;
  });
  return { cues: cueInput(drawn, network), targets, weights };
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
    objectives: {
      boundary: (graph) =>
        binaryCrossEntropy(
          boundaryLogits(graph, layout),
          graph.input('targets', ['words', 1]),
          graph.input('weights', ['words', layout.conventions.length]),
        ),
    },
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

  const network = await BoundaryNetwork.of(layout, weights);
  const conventions = [];
  for (const name of layout.conventions) {
    const own = corpora.filter((corpus) => name === GENERAL || name === corpus.name);
    const sets = [];
    for (const { dev } of own) sets.push({ samples: dev, scores: await network.probabilities(dev, name) });
    conventions.push({ name, threshold: bestThreshold(sets, languageWeights(own)) });
  }
  return { config: { kind: 'boundaries', network: recipe.network, conventions }, weights };
}
