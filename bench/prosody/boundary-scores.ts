// Scoring for the boundary experiments.
import chunk from 'lodash-es/chunk.js';
import mean from 'lodash-es/mean.js';
import type { Tally } from '../../src/evaluation/counts.js';
import { f1Of, sumTallies } from '../../src/evaluation/score.js';
import { COLUMNS, CUE_LIMIT, type Scale } from '../../src/prosody/boundaries/cues.js';
import type { Group } from '../../src/prosody/boundaries/measures.js';
import type { BoundaryConfig } from '../../src/prosody/boundaries/model.js';
import { BoundaryNetwork, GENERAL } from '../../src/prosody/boundaries/network.js';
import type { BoundaryCorpus, BoundarySample } from '../../src/prosody/boundaries/training/data.js';
import { bestThreshold } from '../../src/prosody/boundaries/training/threshold.js';
import { languageWeights } from '../../src/prosody/boundaries/training/train.js';
import type { SavedModel } from '../../src/core/model/model-file.js';

type Samples = readonly BoundarySample[];
export type Scorer = (samples: Samples) => Promise<ArrayLike<number>>;
/** Gives a tally for each block of words, which the bootstrap resamples. */
export type Detector = (samples: Samples) => Promise<Tally[]>;

const BLOCK_WORDS = 100;
const LEAST_PAUSE_SECONDS = 0.025;
const HISTOGRAM_BINS = 32;

export const unpaused = (samples: Samples): Samples =>
  samples.filter(({ pauseSeconds }) => pauseSeconds < LEAST_PAUSE_SECONDS);

export const f1 = (tallies: readonly Tally[]): number => f1Of(sumTallies(tallies)) / 100;

export const pauseScorer: Scorer = async (samples) =>
  samples.map(({ pauseSeconds }) => Math.round(pauseSeconds * 1000));

export async function modelScorer(
  { config, weights }: SavedModel<BoundaryConfig>,
  convention = GENERAL,
): Promise<Scorer> {
  const network = await BoundaryNetwork.of(
    { ...config.network, conventions: config.conventions.map(({ name }) => name) },
    weights,
  );
  return (samples) => network.probabilities(samples, convention);
}

export function detector(scorer: Scorer, threshold: number): Detector {
  return async (samples) => {
    const scores = await scorer(samples);
    const tallies = samples.map(({ boundary }, index) => {
      const found = scores[index] >= threshold;
      return { matched: Number(found && boundary), gold: Number(boundary), predicted: Number(found) };
    });
    return chunk(tallies, BLOCK_WORDS).map(sumTallies);
  };
}

export async function thresholdOn(
  scorer: Scorer,
  corpora: readonly BoundaryCorpus[],
  pick: (corpus: BoundaryCorpus) => Samples,
): Promise<number> {
  const sets = [];
  for (const samples of corpora.map(pick)) sets.push({ samples, scores: await scorer(samples) });
  return bestThreshold(sets, languageWeights(corpora));
}

/** Over the words in which the group is known, with half a word added to each bin. Undefined if there are none. */
function histogram(samples: Samples, column: number): number[] | undefined {
  const known = COLUMNS.findIndex(({ group, scale }) => group === COLUMNS[column].group && scale === 'known');
  const counts = new Array<number>(HISTOGRAM_BINS + 1).fill(0.5);
  let words = 0;
  for (const { cues, word } of samples) {
    if (!cues[word * COLUMNS.length + known]) continue;
    words++;
    counts[Math.round(((cues[word * COLUMNS.length + column] / CUE_LIMIT + 1) * HISTOGRAM_BINS) / 2)]++;
  }
  return words > 0 ? counts.map((count) => count / (words + counts.length / 2)) : undefined;
}

/** KL divergence in bits: the mean over both directions and the group's measures. NaN if a corpus lacks the group. */
export function divergence(a: Samples, b: Samples, group: Group, scale: Scale): number {
  const columns = [...COLUMNS.keys()].filter(
    (column) => COLUMNS[column].group === group && COLUMNS[column].scale === scale,
  );
  return mean(
    columns.map((column) => {
      const [p, q] = [histogram(a, column), histogram(b, column)];
      return p && q
        ? p.reduce((sum, share, bin) => sum + ((share - q[bin]) * Math.log2(share / q[bin])) / 2, 0)
        : NaN;
    }),
  );
}
