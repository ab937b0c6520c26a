// Text as a reader understands it, tied to its place in the document, and changes to a document by position.
import type { Offsets } from './transcript.js';

/** A piece of a document with its escapes decoded and its markup left out. */
export interface Excerpt {
  readonly text: string;
  readonly from: number;
  readonly to: number;
  /** The place of each character of `text`. Absent where the text stands in the document as it is. */
  readonly characters?: { readonly starts: readonly number[]; readonly ends: readonly number[] };
}

/** How a format writes text. */
export interface Syntax {
  /** Matches each escape and each piece of markup. It must be global. */
  readonly special: RegExp;
  /** What a match stands for: `''` for markup. */
  decode(match: string): string;
}

/** As in CSV and TextGrids. */
export const DOUBLED_QUOTES: Syntax = { special: /""/g, decode: () => '"' };

/** Puts `text` in the place of what stands between two offsets. */
export interface Splice {
  readonly from: number;
  readonly to: number;
  readonly text: string;
}

export const deletion = (from: number, to: number): Splice => ({ from, to, text: '' });

export function excerptOf(document: string, from: number, to: number, syntax?: Syntax): Excerpt {
  const raw = document.slice(from, to);
  if (!syntax || raw.search(syntax.special) < 0) return { text: raw, from, to };
  const starts: number[] = [];
  const ends: number[] = [];
  let [text, reached] = ['', 0];
  const copyUpTo = (end: number): void => {
    text += raw.slice(reached, end);
    for (; reached < end; reached++) ends[starts.push(from + reached) - 1] = from + reached + 1;
  };
  for (const { 0: match, index } of raw.matchAll(syntax.special)) {
    copyUpTo(index);
    reached += match.length;
    const decoded = syntax.decode(match);
    text += decoded;
    while (starts.length < text.length) ends[starts.push(from + index) - 1] = from + reached;
  }
  copyUpTo(raw.length);
  return { text, from, to, characters: { starts, ends } };
}

/** The place in the document of a part of the excerpt's text, which must not be empty. */
export function offsetsIn({ characters, from: base }: Excerpt, from: number, to: number): Offsets {
  return characters ? [characters.starts[from], characters.ends[to - 1]] : [base + from, base + to];
}

/** A change to an excerpt's text as changes to the document. Markup between the characters stays. */
export function inDocument(excerpt: Excerpt, { from, to, text }: Splice): Splice[] {
  if (from === to) {
    const place = from === 0 ? offsetsIn(excerpt, 0, 1)[0] : offsetsIn(excerpt, from - 1, from)[1];
    return [{ from: place, to: place, text }];
  }
  if (!excerpt.characters) return [{ from: excerpt.from + from, to: excerpt.from + to, text }];
  const splices: Splice[] = [];
  for (let position = from; position < to; position++) {
    const [start, end] = offsetsIn(excerpt, position, position + 1);
    splices.push({ from: start, to: end, text: position === from ? text : '' });
  }
  return splices;
}

/** Where splices overlap, all that either covers goes, and one that begins inside another inserts nothing. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  const width = ({ from, to }: Splice): number => to - from || Infinity;
  const ordered = splices.toSorted((a, b) => a.from - b.from || width(b) - width(a) || 0);
  let [result, reached] = ['', 0];
  for (const { from, to, text: inserted } of ordered) {
    if (from >= reached) result += text.slice(reached, from) + inserted;
    reached = Math.max(reached, to);
  }
  return result + text.slice(reached);
}

export interface Line extends Excerpt {
  /** Counted from 1. */
  readonly number: number;
  /** Where the next line starts. */
  readonly next: number;
}

/** Files that passed through Windows twice end their lines with two carriage returns. */
export function linesOf(document: string): Line[] {
  const lines: Line[] = [];
  for (const { 0: whole, 1: text, index: from } of document.matchAll(/([^\r\n]*)(?:\r\r?\n|[\r\n]|$)/g)) {
    if (whole === '') break;
    lines.push({ text, from, to: from + text.length, number: lines.length + 1, next: from + whole.length });
  }
  return lines;
}

/** Deletes items, each with the separator after it or, at the end of the list, the one before it. */
export function removeFromList<Item extends Pick<Excerpt, 'from' | 'to'>>(
  items: readonly Item[],
  goes: (item: Item, position: number) => boolean,
): Splice[] {
  const lastKept = items.findLastIndex((item, position) => !goes(item, position));
  return items.flatMap((item, position) => {
    if (!goes(item, position)) return [];
    if (position < lastKept) return deletion(item.from, items[position + 1].from);
    return deletion(items[position - 1]?.to ?? item.from, item.to);
  });
}
