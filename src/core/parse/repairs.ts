// Pairs each reparandum with its interruption point and its repair.
import type { Analysed } from './analyse.js';
import { repairTypeAt } from './repair-type.js';
import type { Repair } from './sentence.js';

const LIKELY = 0.5;

export function repairsOf(analysed: Analysed): Repair[] {
  const {
    segment: { tokens },
    analysis,
    disfluencies,
  } = analysed;
  const { edited, probabilities } = analysis;
  // "I, I, I went" is one run of edited words with two interruption points.
  const breaksOff = (position: number): boolean =>
    edited[position] && (!edited[position + 1] || probabilities.interruption[position] >= LIKELY);
  const repairs = (position: number): boolean => probabilities.repair[position] >= LIKELY;
  const isInterregnum = (position: number): boolean =>
    disfluencies[position] === 'filler' ||
    disfluencies[position] === 'editingTerm' ||
    (disfluencies[position] === 'marker' && !repairs(position));

  const found: Repair[] = [];
  for (let first = 0, last = 0; last < tokens.length; last++) {
    if (!edited[last]) first = last + 1;
    if (!breaksOff(last)) continue;
    let start = last + 1;
    while (isInterregnum(start)) start++;
    let end = start;
    while (repairs(end) && !(end > start && breaksOff(end - 1))) end++;
    found.push({
      type: repairTypeAt(analysed, [first, last], start),
      reparandum: [tokens[first].wordIndex, tokens[last].wordIndex],
      interruption: { after: tokens[last].wordIndex, time: tokens[last].end },
      repair: end > start ? [tokens[start].wordIndex, tokens[end - 1].wordIndex] : null,
    });
    first = last + 1;
  }
  return found;
}
