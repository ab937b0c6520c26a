// What recognisers do to the words: they leave out hesitations, mishear, drop short words and split at hyphens.
import {
  cropped,
  annotatedLeaves,
  replaceLeaf,
  replaceLeaves,
  withLastToken,
  withToken,
  type AnnotatedLeaf,
} from './annotated-tree.js';
import { weightedPosition, type Augmentation } from './choices.js';
import { unfinishedStart } from './made-up-repairs.js';

const isHesitation = ({ word, tag, labels }: AnnotatedLeaf): boolean =>
  (labels.filler ?? 0) > 0.5 || (word.endsWith('-') && tag === 'XX');

export const dropHesitations: Augmentation = (tree) => {
  const hesitations = annotatedLeaves(tree).map(isHesitation);
  return hesitations.includes(true) && hesitations.includes(false)
    ? replaceLeaves(tree, (leaf) => (isHesitation(leaf) ? [] : leaf))
    : undefined;
};

/** A misheard word, or a lost short one, makes odd grammar and no repair. */
export const mishear: Augmentation = (tree, random, material) => {
  const leaves = annotatedLeaves(tree);
  const at = weightedPosition(
    leaves,
    ({ labels, token }) =>
      Number(!labels.reparandum && !labels.filler && !labels.editingTerm && !token.punctuation),
    random,
  );
  if (at < 0 || leaves.length < 5) return undefined;
  if (leaves[at].word.length <= 3 && random() < 0.5) return replaceLeaf(tree, at, () => []);
  const text = material.soundingLike(leaves[at].word, random);
  return text === undefined ? undefined : replaceLeaf(tree, at, (leaf) => withToken(leaf, { text }));
};

/** The parts may keep their hyphen, and then look like fragments. */
export const splitAtHyphens: Augmentation = (tree, random) => {
  const at = annotatedLeaves(tree).findIndex(({ word }) => /^\p{L}+(-\p{L}+)+$/u.test(word));
  const hyphen = random() < 0.25 ? '-' : '';
  if (at < 0) return undefined;
  return replaceLeaf(tree, at, (leaf) =>
    leaf.word
      .split('-')
      .map((text, index, parts) =>
        withToken(leaf, index < parts.length - 1 ? { text: text + hyphen, punctuation: '' } : { text }),
      ),
  );
};

/** The speaker, or the recording, stops in mid-sentence. Nothing repairs it, so nothing is a reparandum. */
export const cutOff: Augmentation = (tree, random) => {
  const span = unfinishedStart(tree, random);
  return (
    span &&
    withLastToken(cropped(tree, span), { punctuation: random() < 0.5 ? ',' : '', dashed: random() < 0.3 })
  );
};
