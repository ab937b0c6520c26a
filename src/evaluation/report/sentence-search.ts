import { searchKeys, wordPattern } from '../../web/ui/word-search.js';
import type { SentenceEntry } from './report-data.js';

const keysOfEntries = new WeakMap<SentenceEntry, string>();

function keysOf(entry: SentenceEntry): string {
  if (!keysOfEntries.has(entry)) keysOfEntries.set(entry, searchKeys(entry.words).join(' '));
  return keysOfEntries.get(entry) as string;
}

/** `#12` finds sentence 12. Other text finds its words, an id, or the ids that it is the first part of. */
export function sentenceSearch(text: string): (entry: SentenceEntry) => boolean {
  const typed = text.trim();
  if (typed === '') return () => true;
  if (/^#\d+$/.test(typed)) return ({ number }) => number === Number(typed.slice(1));
  const pattern = wordPattern(typed);
  const namesId = (id = ''): boolean =>
    id.toLowerCase().startsWith(typed.toLowerCase()) && !/[\p{L}\p{N}]/u.test(id.charAt(typed.length));
  return (entry) =>
    namesId(entry.id) ||
    (pattern ? keysOf(entry).search(pattern) >= 0 : entry.words.split(' ').includes(typed));
}
