// These treebanks hang a repair from the words that it replaces. A Penn tree does the opposite.
import type { Span } from '../../../core/tree/tree.js';
import { REPARANDUM, subtreeSpan, type Dependent } from './constituents.js';

const REPAIR = /^(repair|conj:dicto)/;

const baseRelation = ({ relation }: Dependent): string => relation.split(/[:@$]/)[0];
const isInterregnum = (word: Dependent): boolean =>
  word.tag === 'INTJ' || /discourse|parenth/.test(word.relation);

/**
 * Each repair takes the place of what it repairs, with any dependents that were said only once, and
 * the abandoned words hang from it. `marked` are the reparanda in the transcript's markup, if it has any.
 */
export function rehangRepairs(original: readonly Dependent[], marked: readonly Span[]): Dependent[] {
  const words = original.map((word) => ({ ...word }));
  for (const [index, repair] of words.entries()) {
    const abandoned = repair.head;
    // "mh, mh" and "oui, oui" are said twice on purpose.
    if (
      !REPAIR.test(repair.relation) ||
      abandoned < 0 ||
      abandoned > index ||
      (words[abandoned].tag === 'INTJ' && repair.tag === 'INTJ')
    )
      continue;
    const { start, end } =
      marked.findLast((span) => span.start <= abandoned && abandoned < span.end && span.end <= index) ??
      inferReparandum(words, abandoned, index);
    words.forEach((word, position) => {
      if (word.head === abandoned && position !== index && (position < start || position >= end))
        word.head = index;
    });
    const { head, relation } = words[abandoned];
    Object.assign(repair, { head, relation });
    Object.assign(words[abandoned], { head: index, relation: REPARANDUM });
  }
  return words;
}

/** From the first dependent that the repair has too, up to the repair, less any fillers just before it. */
function inferReparandum(words: readonly Dependent[], abandoned: number, repair: number): Span {
  const before = (head: number): number[] =>
    words.flatMap((word, index) =>
      word.head === head && index < head && !isInterregnum(word) && word.relation !== REPARANDUM
        ? [index]
        : [],
    );
  const saidAgain = new Set(before(repair).map((index) => baseRelation(words[index])));
  const first = before(abandoned).find((index) => saidAgain.has(baseRelation(words[index])));
  let end = Math.max(abandoned + 1, subtreeSpan(words, repair).start);
  while (end > abandoned + 1 && isInterregnum(words[end - 1])) end--;
  return { start: first === undefined ? abandoned : subtreeSpan(words, first).start, end };
}
