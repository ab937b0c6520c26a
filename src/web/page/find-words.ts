// The places that search and "next edit" lead to, as word indexes in the order shown.
import { searchKey, wordPattern } from '../ui/word-search.js';
import type { Row, Suggestion } from './rows.js';

interface Wording {
  /** The words' keys, joined by spaces. */
  readonly keys: string;
  readonly indexes: readonly number[];
}

const wordings = new WeakMap<Row, Wording[]>();

/** The sentence as it was said and as it is cleaned: a phrase may be in either. */
function wordingsOf(row: Row): Wording[] {
  const wording = (texts: readonly string[]): Wording => {
    const keyed = texts
      .flatMap((text, at) =>
        text.split(/\s+/).map((part) => ({ key: searchKey(part), index: row.words[at].index })),
      )
      .filter(({ key }) => key);
    return { keys: keyed.map(({ key }) => key).join(' '), indexes: keyed.map(({ index }) => index) };
  };
  if (!wordings.has(row))
    wordings.set(row, [
      wording(row.sentence.words.map(({ word }) => word)),
      wording(row.words.map(({ text }) => text)),
    ]);
  return wordings.get(row) as Wording[];
}

const spacesIn = (text: string): number => text.split(' ').length - 1;

function matchesIn(row: Row, pattern: RegExp): number[][] {
  const byFirst = new Map<number, number[]>();
  for (const { keys, indexes } of wordingsOf(row))
    for (const { index, 0: found } of keys.matchAll(pattern)) {
      const first = spacesIn(keys.slice(0, index));
      byFirst.set(indexes[first], indexes.slice(first, first + spacesIn(found) + 1));
    }
  return [...byFirst.values()].sort(([a], [b]) => a - b);
}

/** The words of each match. A clock time that nobody says, such as `38:29`, finds the word spoken then. */
export function findWords(rows: readonly Row[], typed: string): number[][] {
  const pattern = wordPattern(typed);
  const matches = pattern ? rows.flatMap((row) => matchesIn(row, pattern)) : [];
  if (matches.length > 0 || !/^\d+(:\d\d){1,2}$/.test(typed.trim())) return matches;
  const seconds = typed.split(':').reduce((sum, part) => 60 * sum + Number(part), 0);
  const word = rows
    .flatMap(({ sentence }) => sentence.words)
    .find(({ start, end }) => (end ?? start ?? -1) > seconds);
  return word ? [[word.index]] : [];
}

/** The first word of each suggestion that passes the test. */
export const findSuggestions = (rows: readonly Row[], test: (suggestion: Suggestion) => boolean): number[] =>
  rows.flatMap(({ words }) =>
    words
      .filter(({ index, suggestion }) => suggestion?.indexes[0] === index && test(suggestion))
      .map(({ index }) => index),
  );
