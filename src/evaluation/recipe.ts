// What is scored, and what counts as the same. Published figures differ in this, so every result names its recipe.
import { isFilledPause } from '../core/tokenise/filled-pause.js';
import { mapLeaves, normaliseForSpeech } from '../core/tree/normalise.js';
import { isLeaf, ROOT_LABEL, type Phrase } from '../core/tree/tree.js';

export interface ScoringRecipe {
  readonly name: string;
  /** The part of a tree that is scored, under a root that is not. */
  prepare(tree: Phrase): Phrase;
  /** Labels, or words, are the same when their keys are. */
  labelKey(label: string): string;
  wordKey(word: string): string;
  readonly labelled: boolean;
  /** A sentence's length, where it is not simply the number of scored words. */
  lengthOf?(written: Phrase): number;
  /** The longest sentence in the second summary of EVALB's layout. */
  readonly cutoffLength: number;
}

export const SPEECH_RECIPE: ScoringRecipe = {
  name: 'speech',
  prepare(tree) {
    const normal = normaliseForSpeech(tree);
    const [first] = normal.children;
    // The Treebank's Switchboard files name each turn's speaker in a tree of its own.
    const isSpeakerCode = normal.children.length === 1 && !isLeaf(first) && first.label === 'CODE';
    return isSpeakerCode ? { label: ROOT_LABEL, children: [] } : normal;
  },
  labelKey: (label) => (label === 'PRT' ? 'ADVP' : label),
  wordKey: (word) => (word.includes('’') ? word.replaceAll('’', "'") : word),
  labelled: true,
  cutoffLength: 40,
};

export interface RecipeOptions {
  /** Words that end in a hyphen. The default is to keep them. */
  readonly fragments?: 'keep' | 'drop';
  /** Filled pauses, such as "uh". The default is to keep them. */
  readonly fillers?: 'keep' | 'drop';
}

/** The recipe, with fragments or fillers taken out of both trees if so asked. */
export function scoringRecipe(
  { fragments, fillers }: RecipeOptions = {},
  base = SPEECH_RECIPE,
): ScoringRecipe {
  const [dropFragments, dropFillers] = [fragments === 'drop', fillers === 'drop'];
  const name = `${base.name}, fragments ${dropFragments ? 'dropped' : 'kept'}, fillers ${dropFillers ? 'dropped' : 'kept'}`;
  if (!dropFragments && !dropFillers) return { ...base, name };
  const isDropped = (word: string): boolean =>
    (dropFragments && /[\p{L}\p{N}']-$/u.test(word)) || (dropFillers && isFilledPause(word.toLowerCase()));
  return {
    ...base,
    name,
    prepare: (tree) => mapLeaves(base.prepare(tree), (leaf) => (isDropped(leaf.word) ? null : leaf)),
  };
}
