import sum from 'lodash-es/sum.js';
import type { Tally } from '../evaluation/counts.js';
import { f1Of, scoreTrees, sumTallies } from '../evaluation/score.js';
import type { Example } from './corpora/example.js';
import { sidesOf } from './corpora/turns.js';
import type { Utterance } from '../core/model/analysis.js';
import type { EncoderName } from '../core/model/inputs.js';
import type { Network } from '../core/model/network.js';
import type { Phrase } from '../core/tree/tree.js';
import { windowsOf } from './windows.js';

/** As published figures have it: no punctuation and no capitals. */
export function bare<Item extends Utterance>(item: Item): Item {
  return {
    ...item,
    tokens: item.tokens.map((token) => ({
      ...token,
      punctuation: '',
      capitalised: false,
      inCapitals: false,
      dashed: false,
    })),
  };
}

/** Each sentence stands alone, as with `parse --as-is`. */
export function standingAlone(example: Example): Example {
  return { ...example, tokens: example.tokens.map((token) => ({ ...token, otherWordsNext: null })) };
}

/** One tally for each window. They do not overlap, as they do in `parse`, so the score is a little low. */
export async function sentenceEndTallies(network: Network, examples: readonly Example[]): Promise<Tally[]> {
  const windows = sidesOf(examples)
    .flat()
    .flatMap((side) => windowsOf(side));
  const probabilities = await network.sentenceEnds(windows);
  return windows.map(({ ends }, window) => {
    const atPredicted = ends.filter((_, position) => probabilities[window][position] >= 0.5);
    return { matched: sum(atPredicted), gold: sum(ends), predicted: atPredicted.length };
  });
}

/** Words that the gold labels take back, against those that the model does. Sentences are read as they were written. */
async function reparandumTally(network: Network, examples: readonly Example[]): Promise<Tally> {
  const analyses = await network.analyse(examples, { decoder: 'none' });
  return sumTallies(
    examples.map(({ labels: { reparandum = [] } }, index) => {
      const atPredicted = reparandum.filter((_, position) => analyses[index].edited[position]);
      return { matched: sum(atPredicted), gold: sum(reparandum), predicted: atPredicted.length };
    }),
  );
}

/** What `dev` has labels for, of what the named objectives train. */
export async function devScores(
  network: Network,
  dev: readonly Example[],
  objectives: readonly string[] = ['parser', 'segmenter'],
): Promise<Record<string, number>> {
  const { architecture } = network.config;
  const trains = (name: EncoderName): boolean => objectives.some((objective) => objective.startsWith(name));
  const examples = dev.map(bare);
  const sentences = trains('parser') ? examples.filter(({ tree }) => tree).map(standingAlone) : [];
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
  const repaired = dev.filter(({ tree, labels }) => !tree && labels.reparandum);
  if (trains('parser') && repaired.length > 0)
    scores['reparandum F1'] = f1Of(await reparandumTally(network, repaired));
  if (architecture.segmenter && trains('segmenter'))
    scores['sentence-end F1'] = f1Of(sumTallies(await sentenceEndTallies(network, examples)));
  return scores;
}
