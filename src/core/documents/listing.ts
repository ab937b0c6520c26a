// A document may list its words several times: one by one, by segment, and as running text. This finds each word in each.
import sortedIndex from 'lodash-es/sortedIndex.js';
import { type Excerpt, offsetsIn, type Splice } from './excerpt.js';
import type { Offsets, Stretch, Transcript, Word } from './transcript.js';
import { lettersOf, hasLetters } from './letters.js';

/** Excerpts that, one after another, spell out some of the transcript's words. */
export interface Listing {
  /** The words in question are those whose anchors lie here. */
  readonly scope: Offsets;
  readonly excerpts: readonly Excerpt[];
  /** Whether it is kept free of marks and capitals, and so takes only removals. */
  readonly isBare?: boolean;
}

/** Where a document holds its speech. */
export interface Layout {
  /** A word's offsets are those of the first listing that has it. */
  readonly listings: readonly Listing[];
  /** Writes inserted text in the format's syntax. */
  escape?(text: string): string;
  /**
   * Given the new text of each changed excerpt, removes the cues, rows or items that are left empty,
   * and may write an excerpt afresh.
   */
  tidy?(rewritten: ReadonlyMap<Excerpt, string>): Splice[];
}

/** What a format's reader returns. The layout is worked out only for outputs that need it. */
export interface Reading extends Transcript {
  layout(): Layout;
}

/** A word while its document is being read. */
export interface AnchoredWord extends Word {
  /** The offset of the line, cell or JSON object that it came from. */
  readonly anchor?: number;
}

export interface ListedWord {
  /** Its position among all the words of the transcript. */
  readonly index: number;
  readonly word: string;
  readonly anchor: number;
  readonly channel?: number;
}

/** A part of an excerpt's text. */
export interface Fragment {
  readonly excerpt: Excerpt;
  readonly from: number;
  readonly to: number;
}

/** A word as one listing writes it. It has several fragments where marks or word pieces are items of their own. */
export interface Mention {
  readonly index: number;
  readonly fragments: readonly Fragment[];
}

interface Token extends Fragment {
  readonly text: string;
  readonly letters: string;
}

/** How far to look for the next word on which a listing and the transcript agree. */
const MAX_SKIPPED = 40;
/** How many words decide which channel a listing goes on with. */
const LOOKAHEAD_WORDS = 12;

/** Gives the words in a scope, in the order in which the document has them. */
export function wordsByScope(stretches: readonly Stretch[]): (scope: Offsets) => ListedWord[] {
  const words: ListedWord[] = [];
  for (const { channel, words: own } of stretches)
    for (const { word, anchor = -1 } of own as readonly AnchoredWord[])
      words.push({ index: words.length, word, anchor, channel });
  words.sort((a, b) => a.anchor - b.anchor);
  const anchors = words.map(({ anchor }) => anchor);
  return ([from, to]) =>
    words.slice(sortedIndex(anchors, from), sortedIndex(anchors, to)).filter(({ word }) => word.trim());
}

/** The words that the listing has, in its order. One that it spells with other letters is left out. */
export function findMentions({ excerpts }: Listing, words: readonly ListedWord[]): Mention[] {
  const tokens: Token[] = [];
  for (const excerpt of excerpts)
    for (const { 0: text, index: from } of excerpt.text.matchAll(/\S+/g))
      tokens.push({ excerpt, from, to: from + text.length, text, letters: lettersOf(text) });
  const inFileOrder = align(tokens, [words]);
  const channels = new Set(words.map(({ channel }) => channel));
  if (inFileOrder.length === words.length || channels.size < 2) return inFileOrder;
  // One listing may go channel by channel, and another by time.
  const byChannel = [...channels].map((own) => words.filter(({ channel }) => channel === own));
  const merged = align(tokens, byChannel);
  return merged.length > inFileOrder.length ? merged : inFileOrder;
}

/** Matches the tokens with words from the queues, each of which keeps its order. */
function align(tokens: readonly Token[], queues: readonly (readonly ListedWord[])[]): Mention[] {
  const letters = queues.map((words) => words.map(({ word }) => lettersOf(word)));
  const reached = queues.map(() => 0);
  const spells = (queue: number, position: number, from: number): number =>
    position < queues[queue].length
      ? countSpelling(queues[queue][position].word, letters[queue][position], tokens, from)
      : 0;
  const agreement = (queue: number, from: number): number => {
    let words = 0;
    for (let count; words < LOOKAHEAD_WORDS && (count = spells(queue, reached[queue] + words, from)); words++)
      from += count;
    return words;
  };
  /** The queue that goes on at this token or soon after, with the words and tokens to pass over. */
  const resume = (from: number, last: number): [queue: number, words: number, tokens: number] => {
    const staysInExcerpt = queues.length === 1 || tokens[from].excerpt === tokens[from - 1]?.excerpt;
    if (staysInExcerpt && spells(last, reached[last], from)) return [last, 0, 0];
    const agreements = queues.map((_, queue) => agreement(queue, from));
    const best = Math.max(...agreements);
    if (best > 0) return [agreements.indexOf(best), 0, 0];
    for (let distance = 1; distance <= MAX_SKIPPED; distance++)
      for (let words = 0; words <= distance; words++) {
        const skipped = distance - words;
        const queue = reached.findIndex((position, each) => spells(each, position + words, from + skipped));
        if (queue >= 0) return [queue, words, skipped];
      }
    return [-1, 0, MAX_SKIPPED];
  };

  const mentions: Mention[] = [];
  for (let from = 0, last = 0; from < tokens.length;) {
    const [queue, skippedWords, skippedTokens] = resume(from, last);
    from += skippedTokens;
    if (queue < 0) {
      if (queues.length === 1) reached[0] += MAX_SKIPPED;
      continue;
    }
    const position = reached[queue] + skippedWords;
    const count = spells(queue, position, from);
    mentions.push({
      index: queues[queue][position].index,
      fragments: joined(tokens.slice(from, from + count)),
    });
    [reached[queue], last] = [position + 1, queue];
    from += count;
  }
  return mentions;
}

/** How many tokens from `from` on make up the word, with those of its marks that stand apart. 0 if they do not. */
function countSpelling(word: string, letters: string, tokens: readonly Token[], from: number): number {
  if (from >= tokens.length) return 0;
  if (tokens[from].text === word) return 1;
  const unspaced = word.replace(/\s/g, '');
  let [spelt, written, next] = ['', '', from];
  for (; next < tokens.length; next++) {
    const token = tokens[next];
    const isOwnMark = (): boolean => unspaced.toLowerCase().startsWith((written + token.text).toLowerCase());
    if (token.letters ? !letters.startsWith(spelt + token.letters) : !isOwnMark()) break;
    spelt += token.letters;
    written += token.text;
  }
  return spelt === letters ? next - from : 0;
}

function joined(tokens: readonly Token[]): Fragment[] {
  const fragments: Fragment[] = [];
  for (const { excerpt, from, to } of tokens) {
    const earlier = fragments.at(-1)?.excerpt === excerpt ? fragments.pop() : undefined;
    fragments.push({ excerpt, from: earlier?.from ?? from, to });
  }
  return fragments;
}

/** The stretches with each word's offsets, which `base` shifts, in place of its anchor. */
export function locate(stretches: readonly Stretch[], { listings }: Layout, base = 0): Stretch[] {
  const wordsIn = wordsByScope(stretches);
  const found: Offsets[] = [];
  for (const listing of listings) {
    const words = wordsIn(listing.scope);
    if (words.every(({ index }) => found[index])) continue;
    for (const { index, fragments } of findMentions(listing, words)) {
      // A mark that is an item of its own is left out, since other fields lie between it and its word.
      const { excerpt, from, to } = fragments.find(hasLettersIn) ?? fragments[0];
      const [start, end] = offsetsIn(excerpt, from, to);
      found[index] ??= [base + start, base + end];
    }
  }
  let index = 0;
  return stretches.map((stretch) => ({
    ...stretch,
    words: stretch.words.map(({ word, start, end }) => {
      const offsets = found[index++];
      return start === undefined && end === undefined ? { word, offsets } : { word, start, end, offsets };
    }),
  }));
}

const hasLettersIn = ({ excerpt, from, to }: Fragment): boolean => hasLetters(excerpt.text.slice(from, to));

/** A listing for each excerpt, of the words that were read from it. */
export const ownListings = (excerpts: readonly Excerpt[]): Listing[] =>
  excerpts.map((excerpt) => ({ scope: [excerpt.from, excerpt.to], excerpts: [excerpt] }));
