// Search by whole words, as people type them: in any case, with any apostrophe, and whatever the punctuation.
import { cutWord } from '../../core/tokenise/word.js';

/** Empty for a word that is all punctuation. An apostrophe stays at the start of a clitic such as "'s". */
export const searchKey = (word: string): string =>
  word
    .normalize('NFC')
    .toLowerCase()
    .replace(/[‘’ʼ]/g, "'")
    .replace(/^(?!'(s|m|d|re|ve|ll)$)[^\p{L}\p{N}]+|[^\p{L}\p{N}\p{M}]+$/gu, '');

export const searchKeys = (text: string): string[] => text.split(/\s+/).map(searchKey).filter(Boolean);

/** A treebank writes "don't" as "do n't", so a typed word is also looked for as the tokeniser cuts it. */
function patternOf(typed: string): string[] {
  const key = searchKey(typed);
  if (key === '') return [];
  if (typed.endsWith('*')) return [`${RegExp.escape(key)}\\S*`];
  const leaves = cutWord(key, { english: true, inQuotes: false }).map(({ leaf }) => searchKey(leaf));
  return [`(?:${[key, leaves.join(' ') || key].map(RegExp.escape).join('|')})`];
}

/** Matches the typed words, one after another, in keys that are joined by spaces. A final `*` stands for any ending. */
export function wordPattern(typed: string): RegExp | undefined {
  const words = typed.split(/\s+/).flatMap(patternOf);
  return words.length > 0 ? new RegExp(`(?<!\\S)${words.join(' ')}(?!\\S)`, 'g') : undefined;
}
