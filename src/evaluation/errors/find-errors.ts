// Explains a system's wrong brackets as named errors.
import { InputError } from '../../core/input-error.js';
import { leavesOf, type Span } from '../../core/tree/tree.js';
import { isPlaceholder, requireTrees, type Pairing, type TreePair } from '../pair.js';
import type { ScoringRecipe } from '../recipe.js';
import { placeOf, UNKNOWN_TAG } from '../treebank.js';
import { describeEdit, type Edit } from './edit.js';
import { kummerfeldType } from './kummerfeld-types.js';
import { repair } from './repair.js';
import { speechTypes } from './speech-types.js';
import { WorkTree } from './work-tree.js';

export const SCHEMES = {
  speech: { longMoves: true, typesFor: speechTypes },
  kummerfeld: { longMoves: false, typesFor: () => kummerfeldType },
};

export type ErrorScheme = keyof typeof SCHEMES;
export const ERROR_SCHEMES = Object.keys(SCHEMES) as ErrorScheme[];

/** The search is slow beyond this. */
const MAX_WRONG_BRACKETS = 1000;

/** The span is that of the phrase that is changed or moved, as the predicted tree has it. */
export interface ParseError extends Span {
  readonly type: string;
  /** The wrong brackets charged to this error. */
  readonly brackets: number;
  readonly kind: Edit['kind'];
  readonly repair: string;
}

export interface ErrorCount {
  readonly type: string;
  readonly errors: number;
  readonly brackets: number;
}

function errorsOfPair(pair: TreePair, recipe: ScoringRecipe, scheme: ErrorScheme): ParseError[] {
  const goldLeaves = leavesOf(pair.gold);
  // Some types depend on tags, so the gold ones stand in where the parser gave none.
  const tags = leavesOf(pair.predicted).map((leaf, index) =>
    leaf.tag === UNKNOWN_TAG || isPlaceholder(leaf) ? goldLeaves[index].tag : leaf.tag,
  );
  const tree = new WorkTree(pair.gold, pair.predicted, tags, recipe);
  if (tree.wrongBrackets === 0) return [];
  if (tree.wrongBrackets > MAX_WRONG_BRACKETS)
    throw new InputError(
      `${tree.wrongBrackets} wrong brackets in one stretch are over the limit of ${MAX_WRONG_BRACKETS}`,
      placeOf(pair.source),
    );
  const typeOf = SCHEMES[scheme].typesFor(pair);
  return repair(tree, SCHEMES[scheme]).map((edit) => {
    const { kind, drawn, fixed } = edit;
    return { type: typeOf(edit), brackets: fixed, kind, repair: describeEdit(edit), ...drawn };
  });
}

/** The errors of each pair. Every missing or extra bracket is charged to exactly one. */
export function findErrors(pairing: Pairing, scheme: ErrorScheme = 'speech'): ParseError[][] {
  requireTrees(pairing);
  return pairing.pairs.map((pair) => errorsOfPair(pair, pairing.recipe, scheme));
}

/** The commonest type first. */
export function countErrors(errors: readonly ParseError[]): ErrorCount[] {
  const counts = new Map<string, ErrorCount>();
  for (const { type, brackets } of errors) {
    const before = counts.get(type) ?? { errors: 0, brackets: 0 };
    counts.set(type, { type, errors: before.errors + 1, brackets: before.brackets + brackets });
  }
  return [...counts.values()].sort((a, b) => b.errors - a.errors || b.brackets - a.brackets);
}
