// Ties each wrong bracket of a pair to the error that mends it, by making the edits again.
import { leavesOf } from '../../core/tree/tree.js';
import { type ErrorScheme, SCHEMES } from '../errors/find-errors.js';
import { applyBestEdit } from '../errors/repair.js';
import { WorkTree } from '../errors/work-tree.js';
import type { TreePair } from '../pair.js';
import type { ScoringRecipe } from '../recipe.js';
import { wrongBracketsOf } from './pair-view.js';
import type { BracketPositions } from './report-data.js';

/** In the order of `findErrors`. Every wrong bracket is in exactly one item. */
export function bracketsOfErrors(
  pair: TreePair,
  recipe: ScoringRecipe,
  scheme: ErrorScheme,
): BracketPositions[] {
  const tags = leavesOf(pair.gold).map(({ tag }) => tag);
  const tree = new WorkTree(pair.gold, pair.predicted, tags, recipe);
  const nodes = tree.phrases().slice(1);
  const wrong = wrongBracketsOf(pair, recipe);
  const takeMended = (positions: Set<number>, isWrong: (position: number) => boolean): number[] =>
    [...positions].filter((position) => !isWrong(position) && positions.delete(position));

  const errors: BracketPositions[] = [];
  while (tree.wrongBrackets > 0) {
    applyBestEdit(tree, SCHEMES[scheme]);
    const standing = new Set(tree.phrases());
    errors.push({
      gold: takeMended(wrong.gold, (position) => tree.isMissing(tree.goldBrackets[position])),
      predicted: takeMended(wrong.predicted, (at) => standing.has(nodes[at]) && tree.isExtra(nodes[at])),
    });
  }
  return errors;
}
