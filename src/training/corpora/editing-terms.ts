// The words with which English speakers take something back. Importers use them to part a reparandum from its editing term.
import { isFilledPause } from '../../core/tokenise/filled-pause.js';
import type { Span } from '../../core/tree/tree.js';

const phrases = (list: string): string[][] =>
  list
    .split(',')
    .map((phrase) => phrase.trim().split(' '))
    .sort((a, b) => b.length - a.length);

/** Straight after a reparandum, these are never the start of its repair. */
const PLAIN = phrases("i mean, i meant, sorry, i 'm sorry, excuse me, or rather, pardon me");

const ALL = phrases(
  `i mean, i meant, i mean to say, i meant to say, i should say, i guess, i 'm sorry, sorry, excuse me, pardon me, pardon,
  apologies, my apologies, my bad, no, nope, or, oh, oops, oop, whoops, wait, hold on, hang on, rather, instead, actually,
  make that, scratch that, strike that, forget that, better yet, should be, correction, tell me, can you tell me,
  i want to know, let me ask, let me rephrase, never mind, more specifically, more precisely, well, like, ugh, shoot`,
);

const standsAt = (phrase: readonly string[], words: readonly string[], start: number): boolean =>
  phrase.every((word, offset) => words[start + offset] === word);

/** The editing term that starts at `position` or after the fillers there, if it can be nothing else. */
export function plainEditingTermAt(words: readonly string[], position: number): Span | undefined {
  let start = position;
  while (start < words.length && isFilledPause(words[start])) start++;
  const term = PLAIN.find((phrase) => standsAt(phrase, words, start));
  return term && start + term.length < words.length ? { start, end: start + term.length } : undefined;
}

/** Parts words that an editor deleted into a reparandum, which is never empty, and the editing terms and fillers after it. */
export function splitDeletion(
  words: readonly string[],
  { start, end }: Span,
): [reparandum: Span, rest: Span] {
  let cut = end;
  for (;;) {
    const length = isFilledPause(words[cut - 1])
      ? 1
      : ALL.find((phrase) => standsAt(phrase, words, cut - phrase.length))?.length;
    if (length === undefined || cut - length <= start) break;
    cut -= length;
  }
  return [
    { start, end: cut },
    { start: cut, end },
  ];
}
