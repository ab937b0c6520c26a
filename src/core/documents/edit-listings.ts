// Carries the clean words into every listing of a document, touching as few characters as it can.
import { applySplices, deletion, type Excerpt, inDocument, type Splice } from './excerpt.js';
import {
  findMentions,
  type Fragment,
  type Layout,
  type ListedWord,
  type Mention,
  wordsByScope,
} from './listing.js';
import type { Stretch } from './transcript.js';
import { lettersOf } from './letters.js';

const MAX_REPEAT_WORDS = 20;

/** `texts` has the clean text of each word of the stretches: `''` if it is removed. */
export function editListings(
  document: string,
  stretches: readonly Stretch[],
  layout: Layout,
  texts: readonly string[],
): string {
  const words = stretches.flatMap((stretch) => stretch.words.map(({ word }) => word.trim()));
  const wordsIn = wordsByScope(stretches);
  const changes = new Changes();
  for (const listing of layout.listings) {
    const listed = wordsIn(listing.scope);
    if (listed.every(({ index }) => texts[index] === words[index])) continue;
    const mentions = sparingKeptWords(findMentions(listing, listed), listed, texts);
    const reused = new Set<Fragment>();
    mentions.forEach(({ index, fragments }, position) => {
      const [before, after] = [words[index], texts[index]];
      if (after === before) return;
      if (after === '') return changes.remove(fragments.filter((fragment) => !reused.has(fragment)));
      // Where marks are items of their own, one that moves back stays the item that it was.
      const mark = marksInGap(mentions, position + 1, texts).find((each) => after.endsWith(textOf([each])));
      const movesBack =
        mark &&
        !listing.isBare &&
        fragments.length === 1 &&
        !partsOf(before)[2] &&
        partsOf(after)[2] === textOf([mark]);
      if (movesBack) reused.add(mark);
      const own = movesBack ? after.slice(0, -textOf([mark]).length) : after;
      changes.respell(fragments, respelling(textOf(fragments), before, own, listing.isBare));
    });
  }

  const changed = [...changes.byExcerpt()];
  const splices =
    layout.tidy?.(new Map(changed.map(([excerpt, own]) => [excerpt, applySplices(excerpt.text, own)]))) ?? [];
  const replaced = new Map(splices.map(({ from, to }) => [from, to]));
  for (const [excerpt, own] of changed)
    for (const splice of replaced.get(excerpt.from) === excerpt.to ? [] : own)
      for (const each of inDocument(excerpt, {
        ...splice,
        text: layout.escape?.(splice.text) ?? splice.text,
      }))
        splices.push(each);
  return applySplices(document, splices);
}

const textOf = (fragments: readonly Fragment[]): string =>
  fragments.map(({ excerpt, from, to }) => excerpt.text.slice(from, to)).join('');

/**
 * A recogniser may itself have dropped a repeat from its running text. The copy that is left there
 * then stands for the word that is kept, and not for the one that is removed.
 */
function sparingKeptWords(
  mentions: readonly Mention[],
  listed: readonly ListedWord[],
  texts: readonly string[],
): readonly Mention[] {
  if (mentions.length === listed.length) return mentions;
  const words = new Map(listed.map(({ index, word }) => [index, word]));
  const unmentioned = new Set(words.keys());
  for (const { index } of mentions) unmentioned.delete(index);
  const spared = [...mentions];
  for (let position = spared.length - 1; position >= 0; position--) {
    const { index, fragments } = spared[position];
    if (texts[index] !== '') continue;
    const word = words.get(index) ?? '';
    for (let later = index + 1; unmentioned.has(later) && later <= index + MAX_REPEAT_WORDS; later++) {
      if (texts[later] === '' || lettersOf(words.get(later) ?? '') !== lettersOf(word)) continue;
      spared[position] = { index: later, fragments };
      unmentioned.add(index).delete(later);
      break;
    }
  }
  return spared;
}

/** The closing marks that are excerpts of their own, of the removed words from a mention on. */
function marksInGap(mentions: readonly Mention[], first: number, texts: readonly string[]): Fragment[] {
  const marks: Fragment[] = [];
  for (let position = first; position < mentions.length && texts[mentions[position].index] === ''; position++)
    marks.push(...mentions[position].fragments.slice(1).slice(-1));
  return marks;
}

/** The marks before the first letter or digit, what lies between, and the marks after the last. */
function partsOf(word: string): [string, string, string] {
  const characters = [...word];
  const isLetter = (character: string): boolean => /[\p{L}\p{N}\p{M}]/u.test(character);
  const [first, end] = [characters.findIndex(isLetter), characters.findLastIndex(isLetter) + 1];
  const part = (from: number, to?: number): string => characters.slice(from, to).join('');
  return first < 0 ? ['', '', word] : [part(0, first), part(first, end), part(end)];
}

/** The changes to `written`, which is how one listing spells the word `before`. */
function respelling(written: string, before: string, after: string, isBare = false): Splice[] {
  const [own, old, wanted] = [written, before, after].map(partsOf);
  if (isBare) {
    const isShortened = lettersOf(old[1]) !== lettersOf(wanted[1]);
    const letters = own[1] === own[1].toLowerCase() ? wanted[1].toLowerCase() : wanted[1];
    wanted.splice(0, 3, old[0], isShortened ? letters : old[1], old[2]);
  }
  let base = 0;
  return own.flatMap((text, part) => {
    const from = base;
    base += text.length;
    return old[part] === wanted[part] ? [] : difference(text, wanted[part], from);
  });
}

function difference(before: string, after: string, base: number): Splice {
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  while (head < shortest - tail && before[head] === after[head]) head++;
  return { from: base + head, to: base + before.length - tail, text: after.slice(head, after.length - tail) };
}

/** The changes to each excerpt, in its own positions. */
class Changes {
  private readonly excerpts = new Map<Excerpt, { removed: Fragment[]; splices: Splice[] }>();

  remove(fragments: readonly Fragment[]): void {
    for (const fragment of fragments) this.of(fragment.excerpt).removed.push(fragment);
  }

  /** The splices count their positions through all the fragments. */
  respell(fragments: readonly Fragment[], splices: readonly Splice[]): void {
    const [first, ...rest] = fragments;
    const firstLength = first.to - first.from;
    // The first piece of a word holds the space before it, so it must not be the one to go.
    if (rest.length > 0 && splices.some(({ from, to, text }) => from === 0 && to >= firstLength && !text)) {
      const text = applySplices(textOf(fragments), splices);
      this.of(first.excerpt).splices.push({ from: first.from, to: first.to, text });
      return this.remove(rest);
    }
    for (const splice of splices) {
      let [base, text] = [0, splice.text];
      for (const fragment of fragments) {
        const length = fragment.to - fragment.from;
        const [from, to] = [Math.max(splice.from - base, 0), Math.min(splice.to - base, length)];
        base += length;
        if (from > to || (from === to && (text === '' || splice.from < splice.to))) continue;
        if (to - from === length && text === '') this.remove([fragment]);
        else
          this.of(fragment.excerpt).splices.push({
            from: fragment.from + from,
            to: fragment.from + to,
            text,
          });
        text = '';
      }
    }
  }

  *byExcerpt(): Generator<[Excerpt, Splice[]]> {
    for (const [excerpt, { removed, splices }] of this.excerpts)
      yield [excerpt, splices.concat(closeGaps(excerpt.text, removed))];
  }

  private of(excerpt: Excerpt): { removed: Fragment[]; splices: Splice[] } {
    const changes = this.excerpts.get(excerpt) ?? { removed: [], splices: [] };
    this.excerpts.set(excerpt, changes);
    return changes;
  }
}

/** Deletes words, given in order, and leaves one space for each gap: the first, or else a line break within it. */
export function closeGaps(text: string, removed: readonly { from: number; to: number }[]): Splice[] {
  const isSpace = (position: number): boolean => /\s/.test(text.charAt(position));
  const splices: Splice[] = [];
  for (let next = 0; next < removed.length;) {
    const { from } = removed[next];
    let [gapStart, gapEnd, to] = [from, from, from];
    while (isSpace(gapStart - 1)) gapStart--;
    let kept = [gapStart, from];
    while (removed[next]?.from === gapEnd) {
      gapEnd = to = removed[next++].to;
      while (isSpace(gapEnd)) gapEnd++;
      if (/[\r\n]/.test(text.slice(to, gapEnd)) && gapStart > 0) kept = [to, gapEnd];
    }
    if (gapEnd === text.length) kept = gapStart === 0 ? [0, 0] : [to, gapEnd];
    // Only in CHAT does a word stand against a mark that stays, as in "<um we>".
    else if (gapEnd === to || (gapStart === from && text[from - 1] === '<')) kept = [gapEnd, gapEnd];
    else if (gapStart === from && from > 0) kept = [to, gapEnd];
    splices.push(deletion(gapStart, kept[0]), deletion(kept[1], gapEnd));
  }
  return splices.filter(({ from, to }) => from < to);
}
