// The baseline: each word has the class that it most often had in training.
import maxBy from 'lodash-es/maxBy.js';
import { decide, type Decision } from '../decision.js';
import type { Task } from '../network.js';
import type { LabelledText, TrainingTexts } from './data.js';
import { accuracy, tally, type Tally } from './score.js';

/** How many earlier labels one published label may count for. */
const PUBLISHED_WEIGHTS = [1, 2, 4, 8, 16, 64];

type Tallier = (texts: readonly LabelledText[]) => Tally[];

function majorityWith(training: readonly LabelledText[], task: Task, publishedWeight: number): Tallier {
  const counts = new Map<string, number[]>();
  for (const { words, labelling } of training) {
    for (const { word, [task]: label } of words) {
      if (label === null) continue;
      const own = counts.get(word.toLowerCase()) ?? [0, 0, 0];
      own[label] += labelling === 'published' ? publishedWeight : 1;
      counts.set(word.toLowerCase(), own);
    }
  }
  // A new word is like those seen once.
  const sum = (own: readonly number[]): number => own[0] + own[1] + own[2];
  const unseen = [...counts.values()]
    .filter((own) => sum(own) === 1)
    .reduce((all, own) => all.map((count, label) => count + own[label]), [1, 1, 1]);
  const decisionOf = (word: string): Decision => {
    const own = counts.get(word.toLowerCase()) ?? unseen;
    return decide(own.map((count) => count / sum(own)));
  };
  return (texts) => texts.map((text) => tally(text, task, (index) => decisionOf(text.words[index].word)));
}

/** Weighs the two labellings as does best on the readers kept for choosing. */
export function fitMajority(
  { earlier, published, choosing }: TrainingTexts,
  task: Task = 'prominence',
): Tallier {
  const candidates = PUBLISHED_WEIGHTS.map((weight) =>
    majorityWith([...earlier, ...published], task, weight),
  );
  return maxBy(candidates, (candidate) => accuracy(candidate(choosing)).threeWay) as Tallier;
}
