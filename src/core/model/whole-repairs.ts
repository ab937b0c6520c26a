// Decides which words are taken back, a whole repair at a time. Judged word by word, a doubtful repair could go in part,
// and "two hundred, uh, three hundred" would become "two three hundred".
import { isClitic } from '../tokenise/english.js';
import type { Token } from '../tokenise/token.js';
import type { Span } from '../tree/tree.js';

export interface RepairEvidence {
  readonly reparandum: ArrayLike<number>;
  readonly editingTerm: ArrayLike<number>;
  readonly filler: ArrayLike<number>;
}

/** For each token. An editing term is one only beside a reparandum that goes. */
export interface RepairDecision {
  readonly edited: boolean[];
  readonly editingTerms: boolean[];
}

/** Below this, a token is no part of any repair that could pass a threshold. */
const LEAST_PROBABILITY = 0.05;
const LONGEST_RETRACE = 4;

const stem = ({ text }: Token): string => text.replace(/-$/, '');

/**
 * Around a peak, the words that are at least half as likely to go: the median extent of the repair, if there is one.
 * Fillers go anyway, so they neither end it nor count.
 */
function extentAround(
  peak: number,
  within: Span,
  goes: (at: number) => number,
  isFiller: (at: number) => boolean,
): Span {
  const edge = (step: 1 | -1): number => {
    let last = peak;
    for (let at = peak + step; at >= within.start && at < within.end; at += step) {
      if (goes(at) >= goes(peak) / 2) last = at;
      else if (!isFiller(at)) break;
    }
    return last;
  };
  return { start: edge(-1), end: edge(1) + 1 };
}

/** Takes in the rest of a word, and the words before that the repair says again, which would otherwise be left doubled. */
function completed(
  tokens: readonly Token[],
  { start, end }: Span,
  within: Span,
  resumed: (at: number) => number,
): Span {
  while (start > within.start && isClitic(tokens[start].text)) start--;
  while (end < within.end && isClitic(tokens[end].text)) end++;
  const repair = resumed(end);
  for (
    let length = Math.min(LONGEST_RETRACE, start - within.start, tokens.length - repair);
    length > 0;
    length--
  ) {
    const before = tokens.slice(start - length, start);
    const isSaidAgain = before.every((token, offset) => stem(token) === tokens[repair + offset].text);
    if (isSaidAgain && !isClitic(before[0].text)) return { start: start - length, end };
  }
  return { start, end };
}

export function decideRepairs(
  tokens: readonly Token[],
  { reparandum, editingTerm, filler }: RepairEvidence,
  threshold: number,
): RepairDecision {
  const edited = tokens.map(() => false);
  const editingTerms = tokens.map(() => false);
  const isFiller = (at: number): boolean => filler[at] >= 0.5;
  const goes = (at: number): number => Math.min(1, reparandum[at] + editingTerm[at]);
  const resumed = (at: number): number => (at < tokens.length && isFiller(at) ? resumed(at + 1) : at);

  const decideWithin = (within: Span): void => {
    let peak = -1;
    for (let at = within.start; at < within.end; at++)
      if (!isFiller(at) && reparandum[at] > (reparandum[peak] ?? Math.min(LEAST_PROBABILITY, threshold)))
        peak = at;
    if (peak < 0) return;
    const { start, end } = completed(tokens, extentAround(peak, within, goes, isFiller), within, resumed);
    let [sum, count, reparandumEnd] = [0, 0, end];
    for (let at = start; at < end; at++) {
      if (isFiller(at)) continue;
      sum += goes(at);
      count++;
    }
    while (
      reparandumEnd > peak + 1 &&
      (isFiller(reparandumEnd - 1) || editingTerm[reparandumEnd - 1] > reparandum[reparandumEnd - 1])
    )
      reparandumEnd--;
    if (sum >= threshold * count) {
      edited.fill(true, start, reparandumEnd);
      for (let at = reparandumEnd; at < end; at++) editingTerms[at] = !isFiller(at);
    }
    decideWithin({ start: within.start, end: start });
    decideWithin({ start: end, end: within.end });
  };
  decideWithin({ start: 0, end: tokens.length });
  return { edited, editingTerms };
}
