// Gathers from the training data what augmentations draw on: sentences, and words that are alike in use, meaning or sound.
import groupBy from 'lodash-es/groupBy.js';
import memoize from 'lodash-es/memoize.js';
import type { Random } from '../../core/tensor/random.js';
import { leavesOf, type Phrase } from '../../core/tree/tree.js';
import type { Example } from '../corpora/example.js';
import { annotatedTreeOf, withToken } from './annotated-tree.js';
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
    shortSentenceStarting: (words, random) => treeFrom(byStart.get(words), random),
    isEmphatic: (word) =>
      word.length > 2 && (emphatic.get(word) ?? 0) > 0 && !/^(just|not|then|also|now)$/.test(word),
  };
}
