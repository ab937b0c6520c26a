// Repetition that the speaker means. Users lose words if it is taken for a repair, and nothing in made-up repairs opposes that.
import { randomBelow, type Random } from '../../core/tensor/random.js';
import { isLeaf, ROOT_LABEL, type Phrase, type Tree } from '../../core/tree/tree.js';
import {
  annotatedLeaves,
  newLeaf,
  phraseOf,
  placedPhrases,
  replaceLeaf,
  replacePhrase,
  withLastToken,
  withoutOpeningCapital,
  withToken,
  type AnnotatedLeaf,
} from './annotated-tree.js';
import { leansBack, oneOf, weightedPosition, type Augmentation } from './choices.js';

const isContentWord = ({ tag, word }: AnnotatedLeaf): boolean =>
  /^(N|CD|JJ)/.test(tag) || (tag.startsWith('V') && word.length > 3 && !/^(have|were|been|does)$/.test(word));

const isClause = ({ label }: Phrase): boolean => /^(S|SQ|SBAR|SBARQ)$/.test(label);

/** Items between commas, with or without a conjunction before the last, which keeps its own mark. */
function listOf(label: string, items: readonly Phrase[], conjunction?: string): Phrase {
  const children = items.flatMap((item, index): Tree[] => {
    if (index === items.length - 1) return conjunction ? [newLeaf('CC', conjunction), item] : [item];
    const isBeforeConjunction = conjunction !== undefined && index === items.length - 2;
    return [
      withLastToken(item, { punctuation: isBeforeConjunction && items.length < 3 ? '' : ',', dashed: false }),
    ];
  });
  return phraseOf(label, ...children);
}

const conjunctionOr = (none: number, random: Random): string | undefined =>
  random() < none ? undefined : oneOf(['and', 'and', 'or'], random);

/** A phrase becomes a list of phrases that differ in a word or two: the fluent twin of a correction. */
export const list: Augmentation = (tree, random, material) => {
  const phrases = placedPhrases(tree).filter(({ phrase, start, end }) => {
    const leaves = annotatedLeaves(phrase);
    const isPlain = leaves.slice(0, -1).every(({ token, tag }) => !token.punctuation && tag !== 'CC');
    return (
      /^(NP|PP|VP|S|SBAR|ADJP)$/.test(phrase.label) &&
      end - start <= 7 &&
      isPlain &&
      !leansBack(leaves[0]) &&
      leaves.some(isContentWord) &&
      leaves.at(-1)?.tag !== 'POS'
    );
  });
  const chosen = phrases[weightedPosition(phrases, ({ start, end }) => Math.min(3, end - start), random)];
  if (!chosen) return undefined;
  const phrase = chosen.start === 0 ? withoutOpeningCapital(chosen.phrase) : chosen.phrase;
  const leaves = annotatedLeaves(phrase);
  const weightOf = (leaf: AnnotatedLeaf, at: number): number =>
    isContentWord(leaf) ? 1 + at : leaf.tag === 'IN' ? 0.4 : 0;
  const varied = Array.from({ length: oneOf([1, 1, 2], random) }, () =>
    weightedPosition(leaves, weightOf, random),
  );
  const variant = (): Phrase =>
    varied.reduce(
      (item, at) => replaceLeaf(item, at, (leaf) => material.similarTo(leaf, random) ?? leaf),
      phrase,
    );
  const items = [...Array.from({ length: oneOf([1, 2, 2, 2, 3], random) }, variant), phrase];
  // Two short items with only a comma between them could as well be a correction.
  const needsConjunction = items.length === 2 && leaves.length < (isClause(phrase) ? 3 : 4);
  return replacePhrase(
    tree,
    chosen.phrase,
    listOf(phrase.label, items, conjunctionOr(needsConjunction ? 0 : 0.6, random)),
  );
};

/** The clause of a finished sentence of at most `longest` tokens. */
export function shortClauseOf(tree: Phrase, longest: number): Phrase | undefined {
  const [clause] = tree.children;
  const leaves = annotatedLeaves(tree);
  const last = leaves[leaves.length - 1];
  const isFinished =
    /[.?]/.test(last.token.punctuation) && !last.token.dashed && !/^(DT|IN|TO|CC|MD)$/.test(last.tag);
  const isPlain = leaves.slice(0, -1).every(({ token, tag }) => !token.punctuation && tag !== 'UH');
  return !isLeaf(clause) && isClause(clause) && leaves.length <= longest && isFinished && isPlain
    ? withoutOpeningCapital(clause)
    : undefined;
}

/** Whole clauses that start alike. */
export const parallelClauses: Augmentation = (tree, random, material) => {
  const clause = shortClauseOf(tree, 9);
  if (!clause) return undefined;
  const words = annotatedLeaves(clause).map(({ word }) => word);
  const others = Array.from({ length: oneOf([1, 1, 2], random) }, () => {
    const shared = words.slice(0, 1 + randomBelow(2, random)).join(' ');
    const other = material.shortSentenceStarting(shared, random);
    const isAnother = other && annotatedLeaves(other).at(-1)?.word !== words.at(-1);
    return (isAnother && shortClauseOf(other, 9)) || [];
  }).flat();
  if (others.length === 0) return undefined;
  return phraseOf(ROOT_LABEL, listOf(clause.label, [...others, clause], conjunctionOr(0.8, random)));
};

/** A short command or exclamation, said several times over. */
export const refrain: Augmentation = (tree, random) => {
  const [phrase] = tree.children;
  const leaves = annotatedLeaves(tree);
  if (
    isLeaf(phrase) ||
    leaves.length > 4 ||
    !/^(VB$|NN|JJ|RB$)/.test(leaves[0].tag) ||
    leaves[0].word === 'so' ||
    leaves.at(-1)?.token.punctuation !== '.'
  )
    return undefined;
  const items = new Array<Phrase>(oneOf([2, 2, 3, 4], random)).fill(withoutOpeningCapital(phrase));
  return phraseOf(ROOT_LABEL, listOf(phrase.label, items));
};

/** A modifier is doubled for emphasis. Any short adjective can be; an adverb only if the data shows it so. */
export const emphasis: Augmentation = (tree, random, material) => {
  const leaves = annotatedLeaves(tree);
  const weightOf = ({ tag, word, token }: AnnotatedLeaf, at: number): number => {
    if (!/^(JJ|RB)$/.test(tag) || token.punctuation || !/^(JJ|RB|NN|VB)/.test(leaves[at + 1]?.tag ?? ''))
      return 0;
    return material.isEmphatic(word) ? 3 : Number(tag === 'JJ' && word.length <= 5);
  };
  const at = weightedPosition(leaves, weightOf, random);
  if (at < 0) return undefined;
  const copy = withToken(leaves[at], { punctuation: random() < 0.7 ? ',' : '', capitalised: false });
  return replaceLeaf(tree, at, (leaf) => [
    ...new Array(oneOf([1, 1, 1, 2], random)).fill(copy),
    withToken(leaf, { capitalised: false }),
  ]);
};

/** "That" opens a clause whose subject is, or starts with, another "that". */
export const doubleThat: Augmentation = (tree) => {
  const leaves = annotatedLeaves(tree);
  const at = leaves.findIndex(
    ({ word }, position) =>
      /^(the|this|it)$/.test(word) &&
      leaves[position - 1]?.word === 'that' &&
      leaves[position - 1].tag === 'IN' &&
      leaves[position + 1]?.tag !== 'NNS',
  );
  return at < 0
    ? undefined
    : replaceLeaf(tree, at, (leaf) => ({ ...withToken(leaf, { text: 'that' }), tag: 'DT' }));
};
