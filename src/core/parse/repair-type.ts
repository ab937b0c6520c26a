// The kinds of repair that fluency research counts, told from the words on each side of the break.
import { isClitic } from '../tokenise/english.js';
import { isFilledPause } from '../tokenise/filled-pause.js';
import type { Analysed } from './analyse.js';

export const REPAIR_TYPES = [
  'part-word repetition',
  'word repetition',
  'phrase repetition',
  'revision',
  'restart',
] as const;
export type RepairType = (typeof REPAIR_TYPES)[number];

const isFragment = (word: string): boolean => word.endsWith('-');

/** Leaves as spoken words, without filled pauses: `it` and `'s` are one word. */
export function wordsOfLeaves(leaves: readonly string[]): string[] {
  const words: string[] = [];
  for (const leaf of leaves)
    if (isClitic(leaf) && words.length > 0) words[words.length - 1] += leaf;
    else if (!isFilledPause(leaf)) words.push(leaf);
  return words;
}

/** A fragment is said again by any word that starts like it, and the other way round. */
function isSaidAgain(word: string, again = ''): boolean {
  if (isFragment(word) && again.startsWith(word.slice(0, -1))) return true;
  return word === again || (isFragment(again) && word.startsWith(again.slice(0, -1)));
}

/** `following` is what comes after the interruption and its fillers. `isReplaced` is false for a fresh start. */
export function repairTypeOf(
  reparandum: readonly string[],
  following: readonly string[],
  isReplaced: boolean,
): RepairType {
  if (reparandum.length === 0 || !reparandum.every((word, at) => isSaidAgain(word, following[at])))
    return isReplaced ? 'revision' : 'restart';
  if (reparandum.length > 1) return 'phrase repetition';
  return isFragment(reparandum[0]) ? 'part-word repetition' : 'word repetition';
}

const ASIDES = /^((you know|i mean|like|well|oh) )+/;
const CONJUNCTIONS = ['and', 'but', 'or', 'so', 'because'];
/** Most repairs replace something, so one counts as a fresh start only where the model is sure that it does not. */
const UNREPLACED = 0.25;
/** Room for the fillers and asides between two copies. */
const SPARE_TOKENS = 8;

function withAndWithoutAsides(words: readonly string[]): (readonly string[])[] {
  const asides = ASIDES.exec(words.join(' '))?.[0];
  return asides ? [words, words.slice(asides.split(' ').length - 1)] : [words];
}

/** The reparandum runs from token `first` to `last`, and what the speaker goes on with starts at `resumed`. */
export function repairTypeAt(
  { segment: { tokens }, analysis, disfluencies }: Analysed,
  [first, last]: readonly [number, number],
  resumed: number,
): RepairType {
  const wordsOf = (some: typeof tokens): string[] => wordsOfLeaves(some.map(({ text }) => text));
  const reparandum = wordsOf(tokens.slice(first, last + 1));
  const following = wordsOf(tokens.slice(last + 1, 2 * last + 2 - first + SPARE_TOKENS));
  // "You know" or the like may stand before either copy.
  for (const said of withAndWithoutAsides(reparandum))
    for (const again of withAndWithoutAsides(following)) {
      const type = repairTypeOf(said, again, true);
      if (type !== 'revision') return type;
    }
  // Inside a sentence that goes on, the speaker has not started afresh, even if the model finds no repair.
  const opensSentence = tokens
    .slice(0, first)
    .every(({ text }, at) => disfluencies[at] || CONJUNCTIONS.includes(text));
  const isReplaced = analysis.probabilities.repair[resumed] >= UNREPLACED;
  return !isReplaced && (opensSentence || following.length === 0) ? 'restart' : 'revision';
}
