// Takes pieces out of written text, and mends the punctuation and capitals around each gap.
import type { Disfluency } from '../tokenise/token.js';

export interface TextPart {
  /** A word, or part of one, with its punctuation. */
  readonly text: string;
  /** Why it goes; null if it stays. */
  readonly removed: Disfluency | null;
}

export interface RemovalContext {
  /** Whether the first piece opens a sentence as the user punctuated the text. */
  readonly opensWrittenSentence: boolean;
  /** Whether the comma after one piece is wanted before another, with nothing between them. */
  readonly keepsComma: (before: number, after: number) => boolean;
}

const LEADING_MARKS = /^(?:["“‘«(¿¡]|[-–—](?=\p{Lu})|'(?=\p{Lu}|u[hm]))*/u;
const TRAILING_MARKS = /(?:[.,;:!?…—–"”»)]|--+|(?<=[.,!?])['’]){0,12}\s{0,12}$/u;
const UNSPOKEN = /^[[<{*]|^\(.*\)|[\]>}]$|^[^\p{L}\p{N}]*$/u;
const CLOSERS = /["”’'»)]/g;
const BREAK = /(?:,|…|\.\.\.|—|–|--)(\s*)$/;
const STOP = /(?:[?!]|(?<!\.)\.)["”’'»)\s]*$/;

const leadingMarks = (text: string): string => LEADING_MARKS.exec(text)?.[0] ?? '';
const trailingMarks = (text: string): string => TRAILING_MARKS.exec(text)?.[0].trim() ?? '';
const bare = (text: string): string => text.replace(LEADING_MARKS, '').replace(TRAILING_MARKS, '');

/** The text of each piece afterwards: `''` for those that go. */
export function applyRemovals(pieces: readonly TextPart[], context: RemovalContext): string[] {
  const texts = pieces.map(({ text, removed }) => (removed ? '' : text));
  for (let first = 0; first < pieces.length; first++) {
    if (!pieces[first].removed) continue;
    let after = first;
    while (after < pieces.length && pieces[after].removed) after++;
    const gap = pieces.slice(first, after);
    const isLast = after === pieces.length;
    let opening = gap.map(({ text }) => leadingMarks(text)).join('');
    let closing = gap.flatMap(({ text }) => trailingMarks(text).match(CLOSERS) ?? []).join('');
    // Quotation marks or brackets that open and close within the gap go with it.
    if (opening && closing) opening = closing = '';
    if (first > 0) {
      const keepsComma = (): boolean =>
        opening !== '' || gap[0].removed === 'reparandum' || context.keepsComma(first - 1, after);
      texts[first - 1] = marksBeforeGap(texts[first - 1], gap, isLast, keepsComma) + closing;
    }
    if (!isLast) {
      // A noise mark, such as "[laughs]", neither opens nor closes a sentence.
      let last = first - 1;
      while (last >= 0 && /^[[<].*[\]>]$/.test(texts[last])) last--;
      const opensSentence =
        opening !== '' || (last < 0 ? context.opensWrittenSentence : STOP.test(texts[last]));
      const isPunctuated = (): boolean =>
        STOP.test(pieces[pieces.length - 1].text) || gap.some(({ text }) => trailingMarks(text));
      let next = after;
      while (next < pieces.length - 1 && UNSPOKEN.test(texts[next])) next++;
      texts[next] = caseAfterGap(texts[next], gap, opensSentence, isPunctuated);
      texts[after] = opening + texts[after];
    }
    first = after;
  }
  return texts;
}

function marksBeforeGap(
  text: string,
  gap: readonly TextPart[],
  isLast: boolean,
  keepsComma: () => boolean,
): string {
  if (STOP.test(text)) return text;
  const last = gap[gap.length - 1];
  const marks = trailingMarks(last.text).replace(CLOSERS, '');
  // A reparandum's marks show where it broke off; a filler's belong to the sentence.
  const inherits =
    isLast || (gap.every(({ removed }) => removed !== 'reparandum') && !BREAK.test(marks) && marks !== '');
  if (inherits)
    return /[;:]$/.test(text) && !STOP.test(marks)
      ? text
      : text.replace(BREAK, '').replace(/[;:\s]$/, '') + marks;
  return BREAK.test(text) && !keepsComma()
    ? text.replace(BREAK, (_, space: string) => space || (text.endsWith(',') ? '' : ' '))
    : text;
}

function caseAfterGap(
  text: string,
  gap: readonly TextPart[],
  opensSentence: boolean,
  isPunctuated: () => boolean,
): string {
  const removed = bare(gap[0].text);
  const word = bare(text);
  if (!opensSentence) {
    // "to the. The store": the capital came only from a full stop that has gone.
    const lostStop = gap.some((piece) => STOP.test(piece.text));
    return lostStop && removed === word.toLowerCase() ? text.replace(word, () => removed) : text;
  }
  // People write "I" even when they write no other capital.
  const hadCapital = /^I(?![\p{L}])/u.test(removed) ? isPunctuated() : /^\p{Lu}/u.test(removed);
  return hadCapital && !/\p{Lu}/u.test(word)
    ? text.replace(/^["“‘'(]?\p{Ll}/u, (start) => start.toUpperCase())
    : text;
}
