// The kinds of repair that fluency research counts (Johnson 1961), told from the words on each side of the break.
import { isFilledPause } from '../tokenise/filled-pause.js';
import type { WordToken } from '../tokenise/tokenise.js';

export const REPAIR_TYPES = [
  'part-word repetition',
  'word repetition',
  'phrase repetition',
  'revision',
  'restart',
] as const;
export type RepairType = (typeof REPAIR_TYPES)[number];

const CLITIC = /^(n't|'(s|m|d|re|ve|ll)?)$/;
const isFragment = (word: string): boolean => word.endsWith('-');

/** Leaves as spoken words, without filled pauses: `it` and `'s` are one word. */
export function wordsOfLeaves(leaves: readonly string[]): string[] {
  const words: string[] = [];
  for (const leaf of leaves)
    if (CLITIC.test(leaf) && words.length > 0) words[words.length - 1] += leaf;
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

/** The reparandum runs from token `first` to `last`, and the repair from `start` up to `end`. */
export function repairTypeAt(
  tokens: readonly WordToken[],
  [first, last]: readonly [number, number],
  [start, end]: readonly [number, number],
): RepairType {
  const wordsAt = (from: number, to?: number): string[] =>
    wordsOfLeaves(tokens.slice(from, to).map(({ text }) => text));
  const reparandum = wordsAt(first, last + 1);
  // A repeated word may itself be labelled a discourse marker, and so lie before `start`.
  const unbroken = repairTypeOf(reparandum, wordsAt(last + 1), true);
  return unbroken === 'revision' ? repairTypeOf(reparandum, wordsAt(start), end > start) : unbroken;
}
