// The models of the boundary experiments: within a corpus, one against one, and with a language left out.
import groupBy from 'lodash-es/groupBy.js';
import type { BoundaryConfig } from '../../src/prosody/boundaries/model.js';
import type { BoundaryCorpus } from '../../src/prosody/boundaries/training/data.js';
import { type BoundaryRecipe, trainBoundaries } from '../../src/prosody/boundaries/training/train.js';
import { type Detector, detector, modelScorer, thresholdOn, unpaused } from './boundary-scores.js';
import type { SavedModel } from '../../src/core/model/model-file.js';

export interface Experiment {
  readonly recipe: BoundaryRecipe;
  readonly corpora: readonly BoundaryCorpus[];
  readonly split: 'dev' | 'test';
}

/** Detectors for all words, and for those before no pause. Each has its threshold from the training corpora's dev. */
export type Trained = Record<'all' | 'unpaused', Detector>;

export async function each<Item, Result>(
  items: readonly Item[],
  run: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const [index, item] of items.entries()) results.push(await run(item, index));
  return results;
}

export const othersThan = (
  corpora: readonly BoundaryCorpus[],
  { language }: BoundaryCorpus,
): BoundaryCorpus[] => corpora.filter((other) => other.language !== language);

async function detectorsOf(
  model: SavedModel<BoundaryConfig>,
  sources: readonly BoundaryCorpus[],
  output: number,
): Promise<Trained> {
  const { name, thresholds } = model.config.conventions[output];
  const scorer = await modelScorer(model, name);
  return {
    all: detector(scorer, thresholds.usual),
    unpaused: detector(scorer, await thresholdOn(scorer, sources, ({ dev }) => unpaused(dev))),
  };
}

/** For each corpus: its own network, a general output trained on it alone, and one trained on the other languages. */
export async function trainAll({
  recipe,
  corpora,
}: Experiment): Promise<Record<'within' | 'alone' | 'leftOut', Trained[]>> {
  // The general output does not depend on the network, and settles sooner.
  const generalOnly = {
    ...recipe,
    steps: Math.ceil(recipe.steps / 4),
    network: { ...recipe.network, context: 1, units: 1 },
  };
  const byLanguage = new Map<string, Trained>();
  const leftOut = await each(corpora, async (corpus) => {
    const others = othersThan(corpora, corpus);
    const trained =
      byLanguage.get(corpus.language) ??
      (await detectorsOf(await trainBoundaries(generalOnly, others), others, 0));
    byLanguage.set(corpus.language, trained);
    return trained;
  });
  const own = await each(corpora, (corpus) => trainBoundaries(recipe, [corpus]));
  const [alone, within] = await each([0, 1], (output) =>
    each(corpora, (corpus, index) => detectorsOf(own[index], [corpus], output)),
  );
  return { within, alone, leftOut };
}

/** As `within`, except that the corpora of one language train one network together. */
export async function trainLanguages(
  { recipe, corpora }: Experiment,
  within: readonly Trained[],
): Promise<Trained[]> {
  const trained = [...within];
  for (const kin of Object.values(groupBy(corpora, 'language')).filter(({ length }) => length > 1)) {
    const model = await trainBoundaries(recipe, kin);
    for (const [index, corpus] of kin.entries())
      trained[corpora.indexOf(corpus)] = await detectorsOf(model, [corpus], 1 + index);
  }
  return trained;
}
