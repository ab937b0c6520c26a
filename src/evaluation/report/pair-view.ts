// What every view of a pair shows: its words, and the brackets that each tree has alone.
import { matchBrackets } from '../counts.js';
import type { TreePair } from '../pair.js';
import type { ScoringRecipe } from '../recipe.js';
import { bracketsOf, leavesOf, type Phrase, type Span } from '../../core/tree/tree.js';

export const wordsOf = (tree: Phrase, span?: Span): string =>
  leavesOf(tree)
    .slice(span?.start, span?.end)
    .map(({ word }) => word)
    .join(' ');

/** Positions in `bracketsOf` of each tree. */
export function wrongBracketsOf(
  pair: TreePair,
  recipe: ScoringRecipe,
): Record<'gold' | 'predicted', Set<number>> {
  const unmatched = (own: Phrase, other: Phrase): Set<number> =>
    new Set(
      matchBrackets(bracketsOf(own), bracketsOf(other), recipe).flatMap((matched, index) =>
        matched ? [] : [index],
      ),
    );
  return { gold: unmatched(pair.gold, pair.predicted), predicted: unmatched(pair.predicted, pair.gold) };
}
