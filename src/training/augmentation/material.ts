// Gathers from the training data what augmentations draw on: sentences, and words that are alike in use, meaning or sound.
import groupBy from 'lodash-es/groupBy.js';
import memoize from 'lodash-es/memoize.js';
import once from 'lodash-es/once.js';
import uniqBy from 'lodash-es/uniqBy.js';
import type { Random } from '../../core/tensor/random.js';
import { isLeaf, leavesOf, type Phrase, type Tree } from '../../core/tree/tree.js';
import type { Example } from '../corpora/example.js';
import { annotatedTreeOf, newLeaf, replaceLeaves, withToken } from './annotated-tree.js';
import { oneOf, type Material } from './choices.js';
import { NUMBER_NAMES, numeral } from './codes.js';
import { isFluent } from './hard-cases.js';

/** Gives a word's nearest in meaning, nearest first. */
export type Neighbours = (word: string) => readonly string[];

const SHORT_SENTENCE_TOKENS = 9;
const CLOSE_NEIGHBOURS = 4;

const consonantsOf = (word: string): string => word[0] + word.slice(1).replace(/[aeiouyhw']|(.)(?=\1)/g, '');

function keyed<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  return new Map(
    Object.entries(groupBy(items, (item) => `:${keyOf(item)}`)).map(([key, group]) => [key.slice(1), group]),
  );
}

/** A name or a pronoun before a subject is no adverbial. */
const isShortAndPlain = (phrase: Phrase): boolean =>
  leavesOf(phrase).length <= 2 && leavesOf(phrase).every(({ tag }) => !/^(NNP|PRP|CD)/.test(tag));

/** Adverbs that end a verb phrase, and short phrases that stand before a subject. */
function adverbialsIn(tree: Tree): Phrase[] {
  if (isLeaf(tree)) return [];
  const [first, second] = tree.children;
  const last = tree.children[tree.children.length - 1];
  const opens = tree.label === 'S' && second && !isLeaf(second) && second.label === 'NP';
  const [found, labels] = opens ? [first, /^(ADVP|NP|PP)$/] : [tree.label === 'VP' && last, /^ADVP$/];
  const suits = found && !isLeaf(found) && labels.test(found.label) && isShortAndPlain(found);
  return [...(suits ? [found] : []), ...tree.children.flatMap(adverbialsIn)];
}

export function gatherMaterial(examples: readonly Example[], neighbours: Neighbours = () => []): Material {
  const fluent = examples.filter((example) => example.tree && isFluent(example));
  const wordsTagged = new Map<string, Set<string>>();
  const emphatic = new Map<string, number>();
  for (const { tree } of fluent) {
    leavesOf(tree as Phrase).forEach(({ tag, word }, position, leaves) => {
      if (/^\p{L}+$/u.test(word)) wordsTagged.set(tag, (wordsTagged.get(tag) ?? new Set()).add(word));
      if (/^(JJ|RB)$/.test(tag) && word === leaves[position + 1]?.word)
        emphatic.set(word, (emphatic.get(word) ?? 0) + 1);
    });
  }
  const anyTagged = memoize((tag: string) => [...(wordsTagged.get(tag) ?? [])]);
  const bySound = keyed([...new Set([...wordsTagged.values()].flatMap((words) => [...words]))], consonantsOf);
  const short = fluent.filter(({ tokens }) => tokens.length > 1 && tokens.length <= SHORT_SENTENCE_TOKENS);
  const byStart = new Map([
    ...keyed(short, ({ tokens }) => tokens[0].text),
    ...keyed(short, ({ tokens }) => `${tokens[0].text} ${tokens[1].text}`),
  ]);
  // Each counts once, or a few such as "now" would make up most.
  const adverbials = once(() =>
    uniqBy(
      fluent.flatMap(({ tree }) => adverbialsIn(tree as Phrase)),
      (phrase) => leavesOf(phrase).at(-1)?.word,
    ),
  );
  const treeFrom = (some: readonly Example[] | undefined, random: Random): Phrase | undefined =>
    some?.length ? annotatedTreeOf(oneOf(some, random)) : undefined;

  const similarWord = (tag: string, word: string, random: Random, isClose: boolean): string | undefined => {
    if (/^\d/.test(word)) return numeral(random);
    if (NUMBER_NAMES.includes(word)) return oneOf(NUMBER_NAMES, random);
    const near = neighbours(word).filter((other) => wordsTagged.get(tag)?.has(other));
    if (near.length > 0 && (isClose || random() < 0.75))
      return oneOf(isClose ? near.slice(0, CLOSE_NEIGHBOURS) : near, random);
    return isClose ? undefined : oneOf(anyTagged(tag), random);
  };
  return {
    similarTo(leaf, random, isClose = false) {
      const text = similarWord(leaf.tag, leaf.word, random, isClose);
      return text === undefined || text === leaf.word
        ? undefined
        : withToken(leaf, { text, inCapitals: false, capitalised: leaf.tag.startsWith('NNP') });
    },
    soundingLike: (word, random) => oneOf(bySound.get(consonantsOf(word)) ?? [], random),
    anySentence: (random) => treeFrom(fluent, random),
    anyAdverbial(random) {
      const phrase = oneOf(adverbials(), random);
      return phrase && replaceLeaves(phrase, ({ tag, word }) => newLeaf(tag, word));
    },
    shortSentenceStarting: (words, random) => treeFrom(byStart.get(words), random),
    isEmphatic: (word) =>
      word.length > 2 && (emphatic.get(word) ?? 0) > 0 && !/^(just|not|then|also|now)$/.test(word),
  };
}
