// Accuracy as Talman et al. count it: over every labelled word, in three classes and with 1 and 2 as one.
import sumBy from 'lodash-es/sumBy.js';
import type { ProminenceModel } from '../model.js';
import { CLASSES, type Task } from '../network.js';
import { decide, type Decision, NOT_SPOKEN } from '../decision.js';
import type { LabelledText } from './data.js';

/** One text's labelled words, and how many of them were right. */
export interface Tally {
  readonly reader: string;
  readonly words: number;
  readonly twoWay: number;
  readonly threeWay: number;
}

export function tally(
  { reader, words }: LabelledText,
  task: Task,
  decisionAt: (word: number) => Decision,
): Tally {
  const counts = { reader, words: 0, twoWay: 0, threeWay: 0 };
  words.forEach(({ [task]: gold }, index) => {
    if (gold === null) return;
    const { probability, likeliest } = decisionAt(index);
    counts.words++;
    counts.twoWay += Number(probability >= 0.5 === gold > 0);
    counts.threeWay += Number(likeliest === gold);
  });
  return counts;
}

export async function tallyModel(
  model: ProminenceModel,
  texts: readonly LabelledText[],
  task: Task = 'prominence',
): Promise<Tally[]> {
  const probabilities = await model.probabilities(texts);
  return texts.map((text, row) =>
    tally(text, task, (word) => {
      const token = text.firstTokens[word];
      return token < 0 ? NOT_SPOKEN : decide(probabilities[row][task], token * CLASSES);
    }),
  );
}

/** In percent. */
export function accuracy(tallies: readonly Tally[]): Record<'twoWay' | 'threeWay', number> {
  const share = (key: keyof Tally): number => (100 * sumBy(tallies, key)) / sumBy(tallies, 'words');
  return { twoWay: share('twoWay'), threeWay: share('threeWay') };
}
