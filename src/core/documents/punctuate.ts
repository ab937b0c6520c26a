// Recognisers keep punctuation apart from their timed words in two ways: as items of its own, or in a second text.
import { type TimedText, splitWords } from './stretches.js';
import { lettersOf, hasLetters } from './letters.js';

export interface Item extends TimedText {
  /** The neighbour that this is written against, with no space. */
  readonly attaches?: 'previous' | 'next' | 'both';
}

/** Joins marks to their words. The word keeps its own times and speaker. */
export function attachMarks(items: readonly Item[]): TimedText[] {
  const pieces: TimedText[] = [];
  let open = false;
  let prefix = '';
  for (const { attaches, ...item } of items) {
    const last = pieces.at(-1);
    if (last && (attaches === 'previous' || attaches === 'both' || open)) {
      const end = hasLetters(item.text) ? (item.end ?? last.end) : last.end;
      pieces[pieces.length - 1] = { ...last, text: last.text + item.text, end };
      open = attaches === 'both';
    } else if (attaches && !hasLetters(item.text)) {
      prefix += item.text;
    } else {
      pieces.push({ ...item, text: prefix + item.text });
      prefix = '';
    }
  }
  return prefix ? [...pieces, { text: prefix }] : pieces;
}

/** Whisper starts each word with a space, so " 10" and ",000" are one word. */
export function joinUnspaced(pieces: readonly TimedText[]): readonly TimedText[] {
  const isSpaced = (piece: TimedText): boolean => piece.text.startsWith(' ') && piece.text.trim() !== '';
  if (!pieces.some(isSpaced)) return pieces;
  return attachMarks(
    pieces.map((piece, i) => (i > 0 && /^\S/.test(piece.text) ? { ...piece, attaches: 'previous' } : piece)),
  );
}

/** How far to look for the next word on which the two versions agree. */
const MAX_SKIPPED_WORDS = 40;

/**
 * Gives bare timed words the capitals and punctuation of the written text. Where the two differ, as
 * "six six nine" does from "669", the timed words are kept.
 */
export function punctuateFrom(text: string, timed: readonly TimedText[]): TimedText[] {
  const written = splitWords(text).map(({ word }) => word);
  const writtenKeys = written.map(lettersOf);
  const timedKeys = timed.map((piece) => lettersOf(piece.text));
  const pieces: TimedText[] = [];
  let [w, t] = [0, 0];
  while (w < written.length || t < timed.length) {
    const count = countSpelling(writtenKeys[w], timedKeys, t);
    if (count > 0) {
      pieces.push({ ...timed[t], text: written[w++], end: timed[t + count - 1].end });
      t += count;
      continue;
    }
    const [nextW, nextT] = nextAgreement(writtenKeys, w, timedKeys, t);
    const skipped = written.slice(w, nextW);
    if (nextT === t) {
      for (const word of skipped)
        pieces.push({ ...timed[Math.max(t - 1, 0)], text: word, start: null, end: null });
    }
    const mark = /[.,?!;:]{1,3}$/.exec(skipped.at(-1) ?? '')?.[0] ?? '';
    for (; t < nextT; t++) {
      const takesMark = t === nextT - 1 && !timed[t].text.endsWith(mark);
      pieces.push(takesMark ? { ...timed[t], text: timed[t].text + mark } : timed[t]);
    }
    w = nextW;
  }
  return pieces;
}

/** How many keys from `from` on spell `key` together, as "well" and "known" do "well-known". 0 if they do not. */
function countSpelling(key: string | undefined, keys: readonly string[], from: number): number {
  let spelt = '';
  for (let i = from; i < Math.min(keys.length, from + MAX_SKIPPED_WORDS) && key?.startsWith(spelt); i++) {
    spelt += keys[i];
    if (spelt === key) return i - from + 1;
  }
  return 0;
}

function nextAgreement(
  written: readonly string[],
  w: number,
  timed: readonly string[],
  t: number,
): [number, number] {
  for (let distance = 1; distance <= MAX_SKIPPED_WORDS; distance++) {
    for (let skip = 0; skip <= distance; skip++) {
      const [nextW, nextT] = [w + skip, t + distance - skip];
      if (written[nextW] && countSpelling(written[nextW], timed, nextT) > 0) return [nextW, nextT];
    }
  }
  return [Math.min(w + MAX_SKIPPED_WORDS, written.length), Math.min(t + MAX_SKIPPED_WORDS, timed.length)];
}
