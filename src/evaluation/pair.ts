// The unit of all analysis: a gold and a predicted tree with the same number of leaves.
import { InputError } from '../core/input-error.js';
import { isLeaf, type Leaf, type Phrase, type Tree } from '../core/tree/tree.js';
import type { ScoringRecipe } from './recipe.js';
import { placeOf, type Treebank, type TreebankSentence } from './treebank.js';

/** After alignment, this stands where only the other tree has a word. */
export const ABSENT_LEAF: Leaf = { tag: '', word: '∅' };
/** And this where the word before goes on, but the other tree starts a new one. */
export const CONTINUED_LEAF: Leaf = { tag: '', word: '…' };

export const isPlaceholder = (leaf: Leaf): boolean => leaf === ABSENT_LEAF || leaf === CONTINUED_LEAF;

export interface TreePair {
  /** The gold sentence's position in its file, from 1. An aligned pair may hold several: this is the first. */
  readonly number: number;
  readonly source: TreebankSentence;
  readonly gold: Phrase;
  readonly predicted: Phrase;
  /** The parser gave no tree, so `predicted` is the gold words with no brackets. */
  readonly unparsed?: boolean;
  /** How many sentences each side has here, where the pair was aligned. Only their last ends agree. */
  readonly sentences?: { readonly gold: number; readonly predicted: number };
}

export interface SkippedSentence {
  readonly number: number;
  readonly source: TreebankSentence;
  readonly reason: 'unparsed' | 'different words';
}

/** One system's output, set beside the gold trees. */
export interface Pairing {
  readonly recipe: ScoringRecipe;
  readonly pairs: readonly TreePair[];
  readonly skipped: readonly SkippedSentence[];
  /** The first line with disfluency tags and no tree. If there is one, only word-level figures mean anything. */
  readonly tagsOnly: TreebankSentence | undefined;
}

export const hasWords = (tree: Tree): boolean => isLeaf(tree) || tree.children.length > 0;

export const firstWithoutTree = (treebanks: readonly Treebank[]): TreebankSentence | undefined =>
  treebanks.flatMap(({ sentences }) => sentences.find(({ tagsOnly }) => tagsOnly) ?? []).at(0);

export function requireTrees({ tagsOnly }: Pairing): void {
  if (tagsOnly)
    throw new InputError('this needs trees, but the line has only disfluency tags', placeOf(tagsOnly));
}

export interface Omissions {
  readonly unparsed: readonly number[];
  readonly skipped: readonly number[];
}

/** The numbers of the sentences that had no tree, and of those that were left out. */
export const omissionsOf = ({ pairs, skipped }: Pairing): Omissions => ({
  unparsed: pairs.filter(({ unparsed }) => unparsed).map(({ number }) => number),
  skipped: skipped.map(({ number }) => number),
});
