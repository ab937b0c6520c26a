// What is counted in one pair of trees. Counts add up over a corpus, and every score is a ratio of their sums.
import {
  bracketsOf,
  EDITED_LABEL,
  editedLeaves,
  leavesOf,
  type Bracket,
  type Leaf,
} from '../core/tree/tree.js';
import { spellingOf } from './align-words.js';
import { ABSENT_LEAF, CONTINUED_LEAF, isPlaceholder, type TreePair } from './pair.js';
import type { ScoringRecipe } from './recipe.js';
import { UNKNOWN_TAG } from './treebank.js';

export interface Tally {
  readonly matched: number;
  readonly gold: number;
  readonly predicted: number;
}

export interface Counts {
  readonly brackets: Tally;
  /** Without the structure inside each outermost EDITED node. */
  readonly flatBrackets: Tally;
  readonly editedWords: Tally;
  /** Outermost EDITED nodes. */
  readonly editedSpans: Tally;
  readonly sentenceEnds: Tally;
  /** Predicted brackets that cross a gold one. */
  readonly crossing: number;
  readonly words: number;
  /** Substituted, inserted and deleted words. */
  readonly wordErrors: number;
  /** Predicted tags other than XX. */
  readonly givenTags: number;
  readonly correctTags: number;
  readonly isDisfluent: boolean;
}

type Trees = Pick<TreePair, 'gold' | 'predicted' | 'sentences'>;

/** For each bracket, whether the other list has it too. Duplicates are matched one to one. */
export function matchBrackets(
  own: readonly Bracket[],
  other: readonly Bracket[],
  recipe: ScoringRecipe,
): boolean[] {
  const taken = other.map(() => false);
  // Both lists are in order of their starts.
  let first = 0;
  return own.map(({ label, start, end }) => {
    while (first < other.length && other[first].start < start) first++;
    for (let index = first; index < other.length && other[index].start === start; index++) {
      if (taken[index] || other[index].end !== end) continue;
      if (!recipe.labelled || recipe.sameLabel(other[index].label, label)) return (taken[index] = true);
    }
    return false;
  });
}

const countTrue = (flags: readonly boolean[]): number => flags.reduce((sum, flag) => sum + Number(flag), 0);

function flatten(brackets: readonly Bracket[]): Bracket[] {
  let editedEnd = 0;
  return brackets.filter(({ label, start, end }) => {
    if (start < editedEnd) return false;
    if (label === EDITED_LABEL) editedEnd = end;
    return true;
  });
}

const cross = (a: Bracket, b: Bracket): boolean =>
  a.start < b.start
    ? b.start < a.end && a.end < b.end
    : b.start < a.start && a.start < b.end && b.end < a.end;

export interface WordPair {
  readonly gold: Leaf;
  /** The predicted word that covers the gold word's start. */
  readonly predicted: Leaf;
  readonly goldEdited: boolean;
  readonly predictedEdited: boolean;
}

/** One entry for each gold word and each inserted word. */
export function wordPairsOf({ gold, predicted }: Trees): WordPair[] {
  const [predictedLeaves, goldEdited, predictedEdited] = [
    leavesOf(predicted),
    editedLeaves(gold),
    editedLeaves(predicted),
  ];
  const words: WordPair[] = [];
  let covering = ABSENT_LEAF;
  leavesOf(gold).forEach((leaf, index) => {
    if (predictedLeaves[index] !== CONTINUED_LEAF) covering = predictedLeaves[index];
    if (leaf === CONTINUED_LEAF) return;
    words.push({
      gold: leaf,
      predicted: covering,
      goldEdited: goldEdited[index] && leaf !== ABSENT_LEAF,
      predictedEdited: predictedEdited[index] && covering !== ABSENT_LEAF,
    });
  });
  return words;
}

export function countPair(pair: Trees, recipe: ScoringRecipe): Counts {
  const { disfluentLabels = [EDITED_LABEL] } = recipe;
  const tally = (gold: readonly Bracket[], predicted: readonly Bracket[]): Tally => ({
    matched: countTrue(matchBrackets(gold, predicted, recipe)),
    gold: gold.length,
    predicted: predicted.length,
  });
  const [gold, predicted] = [bracketsOf(pair.gold), bracketsOf(pair.predicted)];
  const flat = [flatten(gold), flatten(predicted)];
  const edited = flat.map((brackets) => brackets.filter(({ label }) => label === EDITED_LABEL));
  const brackets = tally(gold, predicted);

  const editedWords = { matched: 0, gold: 0, predicted: 0 };
  let [words, givenTags, correctTags] = [0, 0, 0];
  for (const word of wordPairsOf(pair)) {
    editedWords.gold += Number(word.goldEdited);
    editedWords.predicted += Number(word.predictedEdited);
    editedWords.matched += Number(word.goldEdited && word.predictedEdited);
    if (word.gold === ABSENT_LEAF) continue;
    words++;
    givenTags += Number(word.predicted !== ABSENT_LEAF && word.predicted.tag !== UNKNOWN_TAG);
    correctTags += Number(recipe.sameLabel(word.gold.tag, word.predicted.tag));
  }

  return {
    brackets,
    flatBrackets: tally(flat[0], flat[1]),
    editedWords,
    editedSpans: tally(edited[0], edited[1]),
    sentenceEnds: { matched: 1, gold: 1, predicted: 1, ...pair.sentences },
    crossing:
      brackets.matched === predicted.length
        ? 0
        : predicted.filter((own) => gold.some((other) => cross(own, other))).length,
    words,
    wordErrors: pair.sentences ? countWordErrors(leavesOf(pair.gold), leavesOf(pair.predicted)) : 0,
    givenTags,
    correctTags,
    isDisfluent: gold.some(({ label }) => disfluentLabels.includes(label)),
  };
}

/** A word that is only cut differently is no error. */
function countWordErrors(gold: readonly Leaf[], predicted: readonly Leaf[]): number {
  const isCut = (index: number): boolean =>
    gold[index] === CONTINUED_LEAF || predicted[index] === CONTINUED_LEAF;
  return gold.filter((leaf, index) => {
    if (isCut(index) || isCut(index + 1)) return false;
    return (
      isPlaceholder(leaf) ||
      isPlaceholder(predicted[index]) ||
      spellingOf(leaf.word) !== spellingOf(predicted[index].word)
    );
  }).length;
}
