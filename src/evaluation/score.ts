// Scores from counts. All are percentages unless they say otherwise.
import type { Phrase } from '../core/tree/tree.js';
import { countPair, type Counts, type Tally } from './counts.js';
import type { Pairing } from './pair.js';
import { SPEECH_RECIPE } from './recipe.js';

export interface Scores {
  /** Labelled brackets, as EVALB counts them. */
  readonly f1: number;
  readonly precision: number;
  readonly recall: number;
  /** `f1` without the structure inside each outermost EDITED node. */
  readonly flatF1: number;
  /** Over the words that stand under EDITED. */
  readonly editedF1: number;
  readonly editedPrecision: number;
  readonly editedRecall: number;
  /** Over the outermost EDITED nodes, which must have exactly the right words. */
  readonly editedSpanF1: number;
  readonly sentenceEndF1: number;
  readonly wordErrorRate: number;
  /** Null if every predicted tag is XX. */
  readonly taggingAccuracy: number | null;
  readonly completeMatch: number;
  /** Crossing brackets in a sentence: a number, not a percentage. */
  readonly averageCrossing: number;
  readonly noCrossing: number;
  readonly twoOrLessCrossing: number;
  readonly sentences: number;
  readonly words: number;
  readonly brackets: Tally;
  readonly editedWords: Tally;
}

export const percent = (part: number, whole: number): number => (whole === 0 ? 0 : (100 * part) / whole);
export const precisionOf = ({ matched, predicted }: Tally): number => percent(matched, predicted);
export const recallOf = ({ matched, gold }: Tally): number => percent(matched, gold);
export const f1Of = ({ matched, gold, predicted }: Tally): number => percent(2 * matched, gold + predicted);

export interface Rates {
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
}

export const ratesOf = (tally: Tally): Rates => ({
  precision: precisionOf(tally),
  recall: recallOf(tally),
  f1: f1Of(tally),
});

export type TallyName = { [Name in keyof Counts]: Counts[Name] extends Tally ? Name : never }[keyof Counts];

export function sumTallies(tallies: readonly Tally[]): Tally {
  const sum = { matched: 0, gold: 0, predicted: 0 };
  for (const { matched, gold, predicted } of tallies) {
    sum.matched += matched;
    sum.gold += gold;
    sum.predicted += predicted;
  }
  return sum;
}

export const isExact = ({ brackets }: Counts): boolean =>
  brackets.matched === brackets.gold && brackets.matched === brackets.predicted;

export function scoresOf(counts: readonly Counts[]): Scores {
  const total = (name: TallyName): Tally => sumTallies(counts.map((one) => one[name]));
  const sum = (valueOf: (one: Counts) => number | boolean): number =>
    counts.reduce((sofar, one) => sofar + Number(valueOf(one)), 0);
  const [brackets, editedWords, ends] = [total('brackets'), total('editedWords'), total('sentenceEnds')];
  const words = sum((one) => one.words);
  return {
    f1: f1Of(brackets),
    precision: precisionOf(brackets),
    recall: recallOf(brackets),
    flatF1: f1Of(total('flatBrackets')),
    editedF1: f1Of(editedWords),
    editedPrecision: precisionOf(editedWords),
    editedRecall: recallOf(editedWords),
    editedSpanF1: f1Of(total('editedSpans')),
    sentenceEndF1: f1Of(ends),
    wordErrorRate: percent(
      sum((one) => one.wordErrors),
      words,
    ),
    taggingAccuracy:
      sum((one) => one.givenTags) > 0
        ? percent(
            sum((one) => one.correctTags),
            words,
          )
        : null,
    completeMatch: percent(sum(isExact), ends.gold),
    averageCrossing: sum((one) => one.crossing) / (ends.gold || 1),
    noCrossing: percent(
      sum((one) => one.crossing === 0),
      counts.length,
    ),
    twoOrLessCrossing: percent(
      sum((one) => one.crossing <= 2),
      counts.length,
    ),
    sentences: ends.gold,
    words,
    brackets,
    editedWords,
  };
}

export const countPairs = ({ pairs, recipe }: Pairing): Counts[] =>
  pairs.map((pair) => countPair(pair, recipe));

/** For trees that are already normalised for speech and have the same words. For any others, see `pairTrees`. */
export function scoreTrees(gold: readonly Phrase[], predicted: readonly Phrase[]): Scores {
  if (gold.length !== predicted.length)
    throw new RangeError(`${gold.length} gold trees but ${predicted.length} predicted`);
  return scoresOf(
    gold.map((tree, index) => countPair({ gold: tree, predicted: predicted[index] }, SPEECH_RECIPE)),
  );
}
