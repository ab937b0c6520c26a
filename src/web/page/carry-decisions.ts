import { diffArrays } from 'diff';
import type { Decisions, Transcript } from '../index.js';

/** Two texts that take longer to compare have little in common. */
const MAX_DIFF_MS = 1000;

const wordsOf = ({ stretches }: Transcript): string[] =>
  stretches.flatMap(({ words }) => words.map(({ word }) => word.trim()));

/** The decisions on the words that are still there after a text was edited, by their new indexes. */
export function carryDecisions(decisions: Decisions, before: Transcript, after: Transcript): Decisions {
  const carried = new Map<number, boolean>();
  if (decisions.size === 0) return carried;
  let [from, to] = [0, 0];
  for (const { added, removed, count } of diffArrays(wordsOf(before), wordsOf(after), {
    timeout: MAX_DIFF_MS,
  }) ?? []) {
    for (let step = 0; step < count && !added && !removed; step++)
      if (decisions.has(from + step)) carried.set(to + step, decisions.get(from + step) as boolean);
    if (!added) from += count;
    if (!removed) to += count;
  }
  return carried;
}
