// Puts repairs into fluent sentences. Without these, a model learns that only talk like Switchboard's has any.
import type { Example } from '../corpora/example.js';
import { randomBelow, type Random } from '../../core/tensor/random.js';
import type { Token } from '../../core/tokenise/token.js';
import {
  bracketsOf,
  EDITED_LABEL,
  leavesOf,
  treeFromBrackets,
  type Bracket,
  type Leaf,
  type Phrase,
} from '../../core/tree/tree.js';
import { isFluent } from './hard-cases.js';

interface Stumble {
  /** The token that it comes before. */
  readonly at: number;
  readonly abandoned: readonly Leaf[];
  /** Over the abandoned words, in the positions that they take. */
  readonly brackets: readonly Bracket[];
  readonly filler?: string;
}

/** People repeat the function words that start a phrase. "that" is left out, as it is so often doubled on purpose. */
const OFTEN_REPEATED_TAGS = /^(PRP|DT|IN|TO|CC|EX|MD|W)/;

function repetition(tree: Phrase, random: Random): Stumble | undefined {
  const [leaves, all] = [leavesOf(tree), bracketsOf(tree)];
  const mayRepeat = (at: number): boolean =>
    at < leaves.length - 1 && OFTEN_REPEATED_TAGS.test(leaves[at].tag) && leaves[at].word !== 'that';
  const starts = all.map(({ start }) => start).filter(mayRepeat);
  if (starts.length === 0) return undefined;
  const at = starts[random() < 0.3 ? 0 : randomBelow(starts.length, random)];
  const end = Math.min(leaves.length - 1, at + [1, 1, 1, 1, 2, 2, 3][randomBelow(7, random)]);
  const smallestAround = all.findLastIndex((bracket) => bracket.start === at && bracket.end >= end);
  const within = all.filter(({ start }, index) => index >= smallestAround && start >= at && start < end);
  const brackets = within.map((bracket) => ({ ...bracket, end: Math.min(bracket.end, end) }));
  return { at, abandoned: leaves.slice(at, end), brackets, filler: random() < 0.1 ? 'uh' : undefined };
}

/** "yest yesterday", or "to boston uh to denver" with a word that `other` has under the same tag. */
function slip(tree: Phrase, other: Phrase, random: Random): Stumble | undefined {
  const leaves = leavesOf(tree);
  const at = randomBelow(leaves.length, random);
  const { word } = leaves[at];
  if (/^\p{L}{6,}$/u.test(word)) {
    const fragment = word.slice(0, 3 + randomBelow(word.length - 5, random));
    return {
      at,
      abandoned: [{ tag: 'XX', word: fragment }],
      brackets: [{ label: 'X', start: at, end: at + 1 }],
    };
  }
  const phrase = bracketsOf(tree).find(
    ({ label, start, end }) => label === 'PP' && start >= at && start > 0 && end - start <= 3,
  );
  const head = phrase && leaves[phrase.end - 1];
  const mistake =
    head?.tag.startsWith('N') &&
    leavesOf(other).find((leaf) => leaf.tag === head.tag && leaf.word !== head.word);
  if (!phrase || !mistake) return undefined;
  const abandoned = [...leaves.slice(phrase.start, phrase.end - 1), mistake];
  return { at: phrase.start, abandoned, brackets: [phrase], filler: random() < 0.7 ? 'uh' : 'um' };
}

/** The new words have no times, so the sentence loses all of its own. */
function interrupt(example: Example, { at, abandoned, brackets, filler }: Stumble): Example {
  const { tokens, labels } = example;
  const tree = example.tree as Phrase;
  const added = [...abandoned, ...(filler ? [{ tag: 'UH', word: filler }] : [])];
  const [cut, resumed] = [at + abandoned.length, at + added.length];
  // As in the treebank, a repair stands inside the clause that it starts, but before any other phrase.
  const lastClause = bracketsOf(tree).findLastIndex(
    ({ label, start }) => start === at && label.startsWith('S'),
  );
  const shifted = bracketsOf(tree).map(({ label, start, end }, index) => ({
    label,
    start: start >= at && index > Math.max(0, lastClause) ? start + added.length : start,
    end: end > at ? end + added.length : end,
  }));
  const inserted = [{ label: EDITED_LABEL, start: at, end: cut }, ...brackets];
  if (filler) inserted.push({ label: 'INTJ', start: cut, end: resumed });
  const newTokens = added.map(({ word }, index): Token => ({
    ...tokens[at],
    text: word,
    capitalised: index === 0 && tokens[at].capitalised,
    punctuation: at + index >= cut - 1 ? ',' : '',
  }));
  const extended = (values: readonly number[] | undefined, from: number, to: number): number[] | undefined =>
    values?.toSpliced(at, 0, ...added.map((_, index) => Number(at + index >= from && at + index < to)));
  return {
    ...example,
    tokens: tokens
      .with(at, { ...tokens[at], capitalised: at > 0 && tokens[at].capitalised })
      .toSpliced(at, 0, ...newTokens)
      .map((token) => ({ ...token, start: null, end: null })),
    tree: treeFromBrackets(
      leavesOf(tree).toSpliced(at, 0, ...added),
      [...shifted, ...inserted].sort((a, b) => a.start - b.start),
    ),
    softBrackets: undefined,
    labels: {
      reparandum: extended(labels.reparandum, at, cut),
      filler: extended(labels.filler, cut, resumed),
      marker: extended(labels.marker, 0, 0),
      interruption: extended(labels.interruption, cut - 1, cut),
    },
  };
}

export function withRepetition(example: Example, random: Random): Example | undefined {
  const stumble = example.tree && isFluent(example) && repetition(example.tree, random);
  if (!stumble) return undefined;
  const repeated = interrupt(example, stumble);
  return random() < 0.1 ? interrupt(repeated, { ...stumble, filler: undefined }) : repeated;
}

export function withSlip(example: Example, other: Example, random: Random): Example | undefined {
  const stumble = example.tree && other.tree && isFluent(example) && slip(example.tree, other.tree, random);
  return stumble ? interrupt(example, stumble) : undefined;
}
