// Random choices, and what the augmentations have to choose from.
import { randomBelow, type Random } from '../../core/tensor/random.js';
import { isClitic } from '../../core/tokenise/english.js';
import type { Phrase } from '../../core/tree/tree.js';
import type { AnnotatedLeaf } from './annotated-tree.js';

export interface Material {
  /** A word that could stand in the leaf's place. `isClose` asks for one of its nearest in meaning. */
  similarTo(leaf: AnnotatedLeaf, random: Random, isClose?: boolean): AnnotatedLeaf | undefined;
  /** A word that a recogniser could hear for this one. */
  soundingLike(word: string, random: Random): string | undefined;
  /** A fluent sentence of the training data. */
  anySentence(random: Random): Phrase | undefined;
  /** A short phrase that can open a clause or end one. */
  anyAdverbial(random: Random): Phrase | undefined;
  /** A short fluent sentence that starts with these words. */
  shortSentenceStarting(words: string, random: Random): Phrase | undefined;
  /** Whether the data shows this modifier doubled with no repair. */
  isEmphatic(word: string): boolean;
}

/** Edits an annotated tree, or gives nothing if the sentence does not suit. */
export type Augmentation = (tree: Phrase, random: Random, material: Material) => Phrase | undefined;

export const oneOf = <Item>(items: readonly Item[], random: Random): Item =>
  items[randomBelow(items.length, random)];

/** The position of one item, with a chance in proportion to its weight; -1 if all weigh nothing. */
export function weightedPosition<Item>(
  items: readonly Item[],
  weightOf: (item: Item, position: number) => number,
  random: Random,
): number {
  const weights = items.map(weightOf);
  let draw = random() * weights.reduce((sum, weight) => sum + weight, 0);
  return weights.findIndex((weight) => (draw -= weight) < 0);
}

/** Nothing can be said between such a leaf and the one before it. */
export const leansBack = (leaf: AnnotatedLeaf | undefined): boolean =>
  isClitic(leaf?.word) || leaf?.word === '%';
