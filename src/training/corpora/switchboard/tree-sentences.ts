// A call's sentences from its trees. A row lists every tree that it has words of, and now and then
// one of the other speaker's, so a tree counts only where its letters come next in its speaker's.
import { readTree } from '../../../core/tree/brackets.js';
import { leavesOf, type Span } from '../../../core/tree/tree.js';
import { sentenceOfTree } from '../treebank-sentence.js';
import type { Row } from './calls.js';
import { withoutUnspoken } from './markup.js';
import type { CallSentence } from './word-times.js';

/** The treebank mends typing errors, so a tree that is not found whole is found by this many letters at either end. */
const ANCHOR_LETTERS = 10;
const MAX_LENGTH_DIFFERENCE = 20;

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^a-z0-9]/g, '');

export function treeSentences(rows: readonly Row[], file: string): CallSentence[] {
  const said = { A: '', B: '' };
  const placed = rows.map((row) => {
    const start = said[row.speaker].length;
    // The treebank writes MUMBLEx for speech that nobody could make out.
    const markup = row.markup.replace(/\(\(\s*\)\)/g, 'MUMBLEx');
    said[row.speaker] += lettersOf(withoutUnspoken(markup).replace(/\{[A-Z]/g, ''));
    return { ...row, start, end: said[row.speaker].length };
  });

  const used = { A: 0, B: 0 };
  const lastTree = { A: '', B: '' };
  const sentences: CallSentence[] = [];
  for (const { speaker, trees, line, start, end } of placed)
    for (const text of trees) {
      const free = { start: Math.max(used[speaker], start), end };
      if (free.start >= free.end) break;
      const sentence = sentenceOfTree(readTree(`( ${text})`, { file, place: `line ${line}` }));
      const span = locate(
        lettersOf(
          leavesOf(sentence.tree)
            .map(({ word }) => word)
            .join(''),
        ),
        said[speaker],
        free,
        text === lastTree[speaker],
      );
      if (!span) continue;
      used[speaker] = span.end;
      lastTree[speaker] = text;
      const spanned = placed.filter(
        (row) => row.speaker === speaker && Math.max(row.start, span.start) < Math.min(row.end, span.end),
      );
      sentences.push({ speaker, acts: spanned.map(({ act }) => act), ...sentence });
    }
  return sentences;
}

/** Where the letters stand in all that was said, if they start within `free`. A repeated tree must be found `exactly`. */
function locate(letters: string, said: string, free: Span, exactly: boolean): Span | undefined {
  if (!letters) return undefined;
  const nearby = said.slice(free.start, free.end + letters.length + MAX_LENGTH_DIFFERENCE);
  const spanAt = (start: number, length: number): Span | undefined =>
    start >= 0 && free.start + start < free.end
      ? { start: free.start + start, end: free.start + start + length }
      : undefined;
  const whole = spanAt(nearby.indexOf(letters), letters.length);
  if (whole || exactly) return whole;

  const anchor = Math.min(ANCHOR_LETTERS, Math.ceil(letters.length / 2));
  const opening = nearby.indexOf(letters.slice(0, anchor));
  const start = Math.max(0, opening);
  const closing = nearby.indexOf(
    letters.slice(-anchor),
    start + letters.length - anchor - MAX_LENGTH_DIFFERENCE,
  );
  const length = closing + anchor - start;
  if (
    closing >= start &&
    Math.abs(length - letters.length) <= Math.min(MAX_LENGTH_DIFFERENCE, letters.length / 2)
  )
    return spanAt(start, length);
  return anchor === ANCHOR_LETTERS
    ? spanAt(opening, Math.max(anchor, letters.length - MAX_LENGTH_DIFFERENCE))
    : undefined;
}
