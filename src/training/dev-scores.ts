import { scoreTrees } from '../analysis/score.js';
import type { Example } from '../corpus/example.js';
import { sidesOf } from '../corpus/turns.js';
import type { Network } from '../model/network.js';
import type { Phrase } from '../tree/tree.js';
import { windowsOf } from './windows.js';

/** As published figures have it: no punctuation and no capitals. */
export function bare(example: Example): Example {
  return {
    ...example,
    tokens: example.tokens.map((token) => ({ ...token, punctuation: '', capitalised: false })),
  };
}

/** Each sentence stands alone, as with `parse --as-is`. */
export function standingAlone(example: Example): Example {
  return { ...example, tokens: example.tokens.map((token) => ({ ...token, otherWordsNext: null })) };
}

/** Windows do not overlap here, as they do in `parse`, so this is a little low. */
async function sentenceEndF1(network: Network, examples: readonly Example[]): Promise<number> {
  const windows = sidesOf(examples)
    .flat()
    .flatMap((side) => windowsOf(side));
  const predicted = (await network.sentenceEnds(windows)).flatMap((ends) =>
    Array.from(ends, (probability) => Number(probability >= 0.5)),
  );
  const gold = windows.flatMap(({ ends }) => ends);
  const both = gold.reduce((sum, end, position) => sum + end * predicted[position], 0);
  return (200 * both) / [gold, predicted].flat().reduce((sum, end) => sum + end);
}

export async function devScores(network: Network, dev: readonly Example[]): Promise<Record<string, number>> {
  const { architecture } = network.config;
  const examples = dev.map(bare);
  const sentences = examples.filter(({ tree }) => tree).map(standingAlone);
  const treesOf = (items: readonly { tree?: Phrase | null }[]): Phrase[] =>
    items.map(({ tree }) => tree as Phrase);
  const scores: Record<string, number> = {};
  for (const decoder of ['chart', 'attention'] as const) {
    if (!architecture[decoder] || sentences.length === 0) continue;
    const { f1, editedF1 } = scoreTrees(
      treesOf(sentences),
      treesOf(await network.analyse(sentences, { decoder })),
    );
    Object.assign(scores, { [`${decoder} F1`]: f1, [`${decoder} EDITED F1`]: editedF1 });
  }
  if (architecture.segmenter) scores['sentence-end F1'] = await sentenceEndF1(network, examples);
  return scores;
}
