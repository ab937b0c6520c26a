// Puts repairs into sentences. Open data has few that are labelled, and hardly any corrections in statements.
import { randomBelow, type Random } from '../../core/tensor/random.js';
import { EDITED_LABEL, ROOT_LABEL, type Phrase, type Span, type Tree } from '../../core/tree/tree.js';
import {
  annotatedLeaves,
  cropped,
  insertBefore,
  newLeaf,
  phraseOf,
  placedPhrases,
  replaceLeaf,
  replaceLeaves,
  withoutOpeningCapital,
  withToken,
  type AnnotatedLeaf,
} from './annotated-tree.js';
import { leansBack, oneOf, weightedPosition, type Augmentation } from './choices.js';
import { editingTerm, filler, marker } from './interjections.js';

/** People mostly repeat the function words that start a phrase. Numbers and modifiers are doubled on purpose. */
function repetitionWeight({ tag, word }: AnnotatedLeaf): number {
  if (
    /^(CD|JJ|UH|POS|\$)/.test(tag) ||
    (tag === 'RB' && word !== 'so') ||
    (word.length === 1 && !/[ai]/.test(word))
  )
    return 0;
  if (word === 'that') return 0.15;
  return /^(PRP|DT|IN|TO|CC|EX|MD|W|RB)/.test(tag) ? 1 : tag.startsWith('NNP') ? 0.2 : 0.08;
}

function correctionWeight({ tag, word }: AnnotatedLeaf): number {
  if (tag === 'CD') return 8;
  if (tag.startsWith('NNP')) return 3;
  if (/^(N|JJ)/.test(tag)) return 1.5;
  return /^(V|RB|RP)/.test(tag) && word.length > 3 ? 0.8 : 0.1;
}

const isRemoved = ({ labels }: AnnotatedLeaf): boolean =>
  Math.max(labels.reparandum ?? 0, labels.filler ?? 0, labels.editingTerm ?? 0) > 0.3;

/** The words of a span, under the smallest phrase that they start, as the treebank brackets an unfinished phrase. */
function attemptAt(tree: Phrase, span: Span): Phrase {
  const leaves = annotatedLeaves(tree).slice(span.start, span.end);
  const isBare = leaves.length === 1 && (leaves[0].tag === 'CC' || leaves[0].word === 'so');
  const around = placedPhrases(tree).findLast(({ start, end }) => start <= span.start && end >= span.end);
  if (isBare || !around) return phraseOf(EDITED_LABEL, ...leaves);
  const part = cropped(around.phrase, { start: span.start - around.start, end: span.end - around.start });
  return around.start === span.start ||
    part.label === 'NP' ||
    (part.children.length === 1 && part.label === 'VP')
    ? phraseOf(EDITED_LABEL, part)
    : phraseOf(EDITED_LABEL, ...part.children);
}

/** Labels an attempt as a reparandum, and ends it as transcribers do: with a comma, a dash, a hyphen or nothing. */
function takenBack(attempt: Phrase, random: Random, isMarked: boolean): Phrase {
  const last = annotatedLeaves(attempt).length - 1;
  const style = random();
  return replaceLeaves(attempt, (leaf, position) => {
    const labelled = { ...leaf, labels: { reparandum: 1, interruption: Number(position === last) } };
    if (position < last) return labelled;
    if (style < 0.06 && !isMarked && !leaf.word.endsWith('-'))
      return withToken(labelled, { text: `${leaf.word}-`, punctuation: '' });
    const punctuation = leaf.word.endsWith('-') || style > 0.88 ? '' : isMarked && style < 0.08 ? '.' : ',';
    return withToken(labelled, { punctuation, dashed: punctuation === ',' && style > 0.72 });
  });
}

/** As in the treebank, a repair stands inside the clause that it starts, but before any other phrase. */
function interrupted(tree: Phrase, repair: Span, inserted: readonly Tree[]): Phrase {
  const labelled = replaceLeaves(repair.start === 0 ? withoutOpeningCapital(tree) : tree, (leaf, position) =>
    position >= repair.start && position < repair.end
      ? { ...leaf, labels: { ...leaf.labels, repair: 1 } }
      : leaf,
  );
  return insertBefore(labelled, repair.start, inserted, ({ label }) => label.startsWith('S'));
}

/** The span grown to whole words, if none of it is already part of a stumble. */
function usable(leaves: readonly AnnotatedLeaf[], start: number, end: number): Span | undefined {
  while (start > 0 && leansBack(leaves[start])) start--;
  while (leansBack(leaves[end])) end++;
  const isFree =
    start >= 0 && end <= leaves.length && !leaves.slice(Math.max(0, start - 1), end + 1).some(isRemoved);
  return isFree ? { start, end } : undefined;
}

function hesitation(random: Random, chance: number): Tree[] {
  const draw = random();
  return draw < chance ? [filler(random)] : draw < chance * 1.25 ? [marker(random, 'you know')] : [];
}

export const repetition: Augmentation = (tree, random) => {
  const leaves = annotatedLeaves(tree);
  const at = weightedPosition(
    leaves.slice(0, -1),
    (leaf, position) => repetitionWeight(leaf) * (position < 2 ? 3 : 1),
    random,
  );
  const span =
    at >= 0 && usable(leaves, at, Math.min(leaves.length - 1, at + oneOf([1, 1, 1, 1, 1, 2, 2, 3], random)));
  if (!span || leaves.slice(span.start, span.end - 1).some(({ token }) => token.punctuation))
    return undefined;
  const opening = span.start === 0 ? withoutOpeningCapital(tree) : tree;
  const attempts = Array.from({ length: oneOf([1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 4], random) }, () => [
    takenBack(attemptAt(opening, span), random, false),
    ...hesitation(random, 0.16),
  ]);
  return interrupted(tree, span, attempts.flat());
};

/** A word breaks off and is begun again, alone or with the words before it. */
export const fragment: Augmentation = (tree, random) => {
  const leaves = annotatedLeaves(tree);
  const at = weightedPosition(leaves, ({ word }) => Number(/^\p{L}{3,}$/u.test(word)), random);
  const span = at >= 0 && usable(leaves, Math.max(0, at - oneOf([0, 0, 0, 1, 1, 2], random)), at + 1);
  if (!span || span.end > at + 1) return undefined;
  const { word, token } = leaves[at];
  const begun = newLeaf(
    'XX',
    `${word.slice(0, 1 + randomBelow(Math.min(5, word.length - 2), random))}-`,
    {},
    { capitalised: token.capitalised },
  );
  const attempt =
    span.start === at
      ? phraseOf(EDITED_LABEL, phraseOf('X', begun))
      : replaceLeaf(attemptAt(tree, span), at - span.start, () => begun);
  const attempts = Array.from({ length: span.start === at ? oneOf([1, 1, 2], random) : 1 }, () =>
    takenBack(attempt, random, false),
  );
  return interrupted(tree, span, [...attempts, ...hesitation(random, 0.12)]);
};

/** One word is wrong, and is said again rightly, with up to a few of the words round it. */
export const correction: Augmentation = (tree, random, material) => {
  const leaves = annotatedLeaves(tree);
  const at = weightedPosition(leaves, correctionWeight, random);
  if (at < 0) return undefined;
  const phraseStarts = placedPhrases(tree).filter(
    ({ start, end }) => start <= at && at < end && at - start <= 4,
  );
  const start = random() < 0.45 || phraseStarts.length === 0 ? at : oneOf(phraseStarts, random).start;
  const staysInPhrase = (end: number): boolean =>
    /^(N|CD|JJ|RP)/.test(leaves[end]?.tag ?? '') && !leaves[end - 1].token.punctuation;
  let end = at + 1;
  while (end < at + 3 && staysInPhrase(end) && random() < 0.5) end++;
  const span = usable(leaves, start, end);
  // With no editing term, only likeness shows that the second word replaces the first.
  const isMarked = random() < (leaves[at].tag === 'CD' ? 0.6 : 0.78);
  const wrong = material.similarTo(leaves[at], random, !isMarked);
  if (!span || !wrong || leansBack(leaves[at])) return undefined;
  const opening = span.start === 0 ? withoutOpeningCapital(tree) : tree;
  const attempt = replaceLeaf(attemptAt(opening, span), at - span.start, () => wrong);
  const interregnum = isMarked
    ? [...hesitation(random, 0.12).slice(0, 1), editingTerm(random)]
    : [filler(random)];
  return interrupted(tree, span, [takenBack(attempt, random, isMarked), ...interregnum]);
};

const CONFUSED = [
  'a an the',
  'in on at',
  'to for',
  'of for about',
  'is was',
  'are were',
  'is are',
  'has have had',
  'do does did',
  'i we',
  'he she',
  'it they',
  'this that these',
  'my our',
  'can could',
  'will would',
  'and but',
].map((group) => group.split(' '));

/** A function word or an ending is put right, with no editing term: "an, a plan", "she work, she works". */
export const wordForm: Augmentation = (tree, random) => {
  const leaves = annotatedLeaves(tree);
  const formsOf = ({ tag, word }: AnnotatedLeaf): string[] => [
    ...CONFUSED.flatMap((group) => (group.includes(word) ? group.filter((other) => other !== word) : [])),
    ...(/^(VB[ZDG]|NNS)$/.test(tag) && /^.{3,}(s|ed|ing)$/.test(word)
      ? [word.replace(/((?<=[osh])es|s|ed|ing)$/, '')]
      : []),
  ];
  const at = weightedPosition(leaves.slice(0, -1), (leaf) => Math.min(1, formsOf(leaf).length), random);
  const span = at >= 0 && usable(leaves, Math.max(0, at - oneOf([0, 1, 1], random)), at + 1);
  if (!span || span.end > at + 1 || leaves[span.start].token.punctuation) return undefined;
  const text = oneOf(formsOf(leaves[at]), random);
  const attempt = replaceLeaf(attemptAt(withoutOpeningCapital(tree), span), at - span.start, (leaf) =>
    withToken(leaf, { text }),
  );
  return interrupted(tree, span, [takenBack(attempt, random, false), ...hesitation(random, 0.2)]);
};

/** The first few words of a sentence, up to one that leaves it plainly unfinished. */
export function unfinishedStart(tree: Phrase, random: Random): Span | undefined {
  const leaves = annotatedLeaves(tree).slice(0, 6);
  const stop = leaves.findIndex(({ token, tag }) => token.punctuation !== '' || tag === 'UH');
  const leavesItOpen = ({ tag, word }: AnnotatedLeaf, at: number): number =>
    Number(
      !leansBack(leaves[at + 1]) &&
        (/^(DT|IN|TO|MD|PRP\$|CC)$/.test(tag) ||
          /^(i|we|they|'s|'m|'re|'ve|is|was|are|were|n't)$/.test(word)),
    );
  const last = weightedPosition(leaves.slice(0, stop < 0 ? -1 : stop), leavesItOpen, random);
  return last < 0 ? undefined : { start: 0, end: last + 1 };
}

/** The speaker gives up on another sentence, often one that starts alike, and says this one. */
export const restart: Augmentation = (tree, random, material) => {
  const leaves = annotatedLeaves(tree);
  const start = leaves.findIndex(({ tag, word }) => !/^(CC|UH)$/.test(tag) && word !== 'so');
  const other =
    start >= 0 &&
    (random() < 0.5
      ? material.shortSentenceStarting(leaves[start].word, random)
      : material.anySentence(random));
  const span = other && unfinishedStart(other, random);
  if (
    !span ||
    leaves.length < 4 ||
    !usable(leaves, start, start + 1) ||
    annotatedLeaves(other)[0].tag === 'CC'
  )
    return undefined;
  const isMarked = random() < 0.15;
  const attempt = takenBack(
    attemptAt(withoutOpeningCapital(phraseOf(ROOT_LABEL, ...other.children)), span),
    random,
    isMarked,
  );
  return interrupted(tree, { start, end: start }, [
    attempt,
    ...(isMarked ? [editingTerm(random)] : hesitation(random, 0.25)),
  ]);
};
