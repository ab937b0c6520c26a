// Numbers, codes, spelt words and initials, whose repeats and short words are all meant.
import { randomBelow, type Random } from '../../core/tensor/random.js';
import type { Phrase } from '../../core/tree/tree.js';
import { annotatedLeaves, newLeaf, replaceLeaf, withToken, type AnnotatedLeaf } from './annotated-tree.js';
import { oneOf, weightedPosition, type Augmentation } from './choices.js';

const DIGIT_NAMES = 'oh zero one two three four five six seven eight nine'.split(' ');
export const NUMBER_NAMES =
  'two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety'.split(
    ' ',
  );
const [DIGITS, LETTERS] = [[...'0123456789'], [...'abcdefghijklmnopqrstuvwxyz']];
const UNITS = 'mg ml mm cm km kg um um um um nm ms gb'.split(' ');

export const numeral = (random: Random): string =>
  String(random() < 0.15 ? 1950 + randomBelow(90, random) : Math.floor(10 ** (3 * random())));

/** Replaces one leaf, which hands its mark to the last of the new ones. */
function replaceOne(
  tree: Phrase,
  random: Random,
  suits: (leaves: readonly AnnotatedLeaf[], at: number) => boolean,
  make: (leaf: AnnotatedLeaf) => AnnotatedLeaf[],
): Phrase | undefined {
  const leaves = annotatedLeaves(tree);
  const at = weightedPosition(leaves, (_, position) => Number(suits(leaves, position)), random);
  if (at < 0) return undefined;
  const made = make(leaves[at]);
  return replaceLeaf(tree, at, ({ token: { punctuation } }) =>
    made.with(-1, withToken(made[made.length - 1], { punctuation })),
  );
}

const isNumber = (leaves: readonly AnnotatedLeaf[], at: number): boolean => leaves[at].tag === 'CD';
const isLoneName = (leaves: readonly AnnotatedLeaf[], at: number): boolean =>
  leaves[at].tag === 'NNP' && !/^(N|POS)/.test(leaves[at + 1]?.tag ?? '');
const isObject = (leaves: readonly AnnotatedLeaf[], at: number): boolean =>
  /^(NN|JJ$)/.test(leaves[at].tag) &&
  /^(V|IN|TO)/.test(leaves[at - 1]?.tag ?? '') &&
  !/^(N|POS|JJ)/.test(leaves[at + 1]?.tag ?? '');

const symbol = (text: string, hasComma: boolean): AnnotatedLeaf =>
  newLeaf(
    /^[a-z]\d?$/.test(text) ? 'NN' : 'CD',
    text,
    {},
    { capitalised: /^[a-hj-z]\d?$/.test(text), punctuation: hasComma ? ',' : '' },
  );

export const writeNumeral: Augmentation = (tree, random) =>
  replaceOne(tree, random, isNumber, (leaf) => [withToken(leaf, { text: numeral(random) })]);

/** Telephone numbers, dates, accounts and references, a symbol or a group at a time. */
export const code: Augmentation = (tree, random) => {
  const groups = Array.from({ length: 3 }, () => String(10 + randomBelow(9990, random)));
  const grades = Array.from({ length: 3 }, (_, index) => `${groups[0].length % 2 ? 'c' : 't'}${2 + index}`);
  const symbols = oneOf(
    [
      DIGIT_NAMES,
      DIGIT_NAMES,
      DIGIT_NAMES,
      NUMBER_NAMES,
      NUMBER_NAMES,
      DIGITS,
      LETTERS,
      [...DIGITS, ...LETTERS],
      groups,
      grades,
    ],
    random,
  );
  const commaChance = oneOf([0, 0, 0, 0.3, 0.3, 1], random);
  const texts: string[] = [];
  for (let left = 2 + randomBelow(symbols === NUMBER_NAMES ? 3 : 8, random); left > 0; left--)
    texts.push(
      texts.length > 0 && random() < 0.45
        ? texts[Math.max(0, texts.length - oneOf([1, 1, 1, 2], random))]
        : oneOf(symbols, random),
    );
  const suits = oneOf([isNumber, isLoneName, isObject], random);
  return replaceOne(tree, random, suits, () => texts.map((text) => symbol(text, random() < commaChance)));
};

export const spelling: Augmentation = (tree, random) => {
  const isSpellable = (leaves: readonly AnnotatedLeaf[], at: number): boolean =>
    /^[a-z]{3,9}$/.test(leaves[at].word) && (isLoneName(leaves, at) || isObject(leaves, at));
  const hasCommas = random() < 0.4;
  return replaceOne(tree, random, isSpellable, (leaf) => [
    ...(random() < 0.6 ? [withToken(leaf, { punctuation: ',' })] : []),
    ...[...leaf.word].map((letter) => symbol(letter, hasCommas)),
  ]);
};

/** A number and an abbreviated unit, in place of a number and its noun. */
export const amount: Augmentation = (tree, random) => {
  const leaves = annotatedLeaves(tree);
  const at = leaves.findIndex(
    ({ tag }, position) => tag.startsWith('NN') && leaves[position - 1]?.tag === 'CD',
  );
  if (at < 0) return undefined;
  const withUnit = replaceLeaf(tree, at, (leaf) => withToken(leaf, { text: oneOf(UNITS, random) }));
  return replaceLeaf(withUnit, at - 1, (leaf) => withToken(leaf, { text: numeral(random), punctuation: '' }));
};

/** Initials in place of a name or a noun. Some spell a filler, and then only their capitals and their place tell them from one. */
export const initials: Augmentation = (tree, random) => {
  const letters = Array.from({ length: 2 + randomBelow(2, random) }, () => oneOf(LETTERS, random)).join('');
  const text = random() < 0.4 ? oneOf(['uh', 'uh', 'um', 'ah'], random) : letters;
  const isName = (leaves: readonly AnnotatedLeaf[], at: number): boolean =>
    (leaves[at].tag === 'NNP' && leaves[at - 1]?.tag !== 'NNP') ||
    (leaves[at].tag === 'NN' && leaves[at - 1]?.word === 'the');
  return replaceOne(tree, random, isName, () => [newLeaf('NNP', text, {}, { inCapitals: true })]);
};
