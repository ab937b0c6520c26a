// What is scored, and what counts as the same. Published figures differ in this, so every result names its recipe.
import { isFilledPause } from '../core/tokenise/filled-pause.js';
import { mapLeaves, normaliseForSpeech } from '../core/tree/normalise.js';
import { isLeaf, ROOT_LABEL, type Leaf, type Phrase } from '../core/tree/tree.js';

export interface ScoringRecipe {
  readonly name: string;
  /** The part of a tree that is scored, under a root that is not. */
  prepare(tree: Phrase, spared?: ReadonlySet<Leaf>): Phrase;
  /** The leaves of a pair that `prepare` would drop from only one of them, and is to keep. */
  sparedLeaves?(gold: Phrase, predicted: Phrase): ReadonlySet<Leaf>;
  sameLabel(a: string, b: string): boolean;
  sameWord(a: string, b: string): boolean;
  /** The name under which labels that are the same are listed together. */
  labelKey(label: string): string;
  /** With this, sentences that are unparsed or whose words differ are skipped, the latter up to this many. */
  readonly maxMismatches?: number;
  /** A sentence is disfluent if its gold tree has one of these. The default is EDITED alone. */
  readonly disfluentLabels?: readonly string[];
  readonly labelled: boolean;
  /** A sentence's length, where it is not simply the number of scored words. */
  lengthOf?(written: Phrase): number;
  /** The longest sentence in the second summary of EVALB's layout. */
  readonly cutoffLength: number;
}

const speechLabel = (label: string): string => (label === 'PRT' ? 'ADVP' : label);

export const SPEECH_RECIPE: ScoringRecipe = {
  name: 'speech',
  prepare(tree) {
    const normal = normaliseForSpeech(tree);
    const [first] = normal.children;
    // The Treebank's Switchboard files name each turn's speaker in a tree of its own.
    const isSpeakerCode = normal.children.length === 1 && !isLeaf(first) && first.label === 'CODE';
    return isSpeakerCode ? { label: ROOT_LABEL, children: [] } : normal;
  },
  sameLabel: (a, b) => speechLabel(a) === speechLabel(b),
  sameWord: (a, b) => a === b || a.replaceAll('’', "'") === b.replaceAll('’', "'"),
  labelKey: speechLabel,
  labelled: true,
  cutoffLength: 40,
};

export interface RecipeOptions {
  /** Words that end in a hyphen. The default is to keep them. */
  readonly fragments?: 'keep' | 'drop';
  /** Filled pauses, such as "uh". The default is to keep them. */
  readonly fillers?: 'keep' | 'drop';
  /** The labels that make a gold sentence disfluent. The default is EDITED; Tran et al. 2018 add INTJ. */
  readonly disfluent?: readonly string[];
}

/** The recipe, with fragments or fillers taken out of both trees if so asked. */
export function scoringRecipe(
  { fragments, fillers, disfluent }: RecipeOptions = {},
  base = SPEECH_RECIPE,
): ScoringRecipe {
  const [dropFragments, dropFillers] = [fragments === 'drop', fillers === 'drop'];
  const name = `${base.name}, fragments ${dropFragments ? 'dropped' : 'kept'}, fillers ${dropFillers ? 'dropped' : 'kept'}`;
  const named = {
    ...base,
    name: disfluent ? `${name}, disfluent with ${disfluent.join(' or ')}` : name,
    disfluentLabels: disfluent,
  };
  if (!dropFragments && !dropFillers) return named;
  const isDropped = (word: string): boolean =>
    (dropFragments && /[\p{L}\p{N}']-$/u.test(word)) || (dropFillers && isFilledPause(word.toLowerCase()));
  return {
    ...named,
    prepare: (tree, spared) =>
      mapLeaves(base.prepare(tree, spared), (leaf) => (isDropped(leaf.word) ? null : leaf)),
  };
}
