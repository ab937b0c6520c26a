// A dependency tree as constituents: each head makes one phrase with its dependents.
import minBy from 'lodash-es/minBy.js';
import takeWhile from 'lodash-es/takeWhile.js';
import {
  EDITED_LABEL,
  isLeaf,
  ROOT_LABEL,
  type Leaf,
  type Phrase,
  type Span,
  type Tree,
} from '../../../core/tree/tree.js';

/** A word under its Universal Dependencies tag. */
export interface Dependent extends Leaf {
  /** An index among the sentence's words; -1 for a root. */
  readonly head: number;
  readonly relation: string;
}

/** A word with this relation stands under EDITED, with all that depends on it. */
export const REPARANDUM = 'reparandum';

const PHRASE_OF_TAG: Readonly<Partial<Record<string, string>>> = {
  NOUN: 'NP',
  PROPN: 'NP',
  PRON: 'NP',
  NUM: 'NP',
  DET: 'NP',
  VERB: 'VP',
  AUX: 'VP',
  ADP: 'PP',
  SCONJ: 'SBAR',
  ADJ: 'ADJP',
  ADV: 'ADVP',
  INTJ: 'INTJ',
};

/** As in the Penn Treebank, these make a phrase even with no dependents. */
const ALWAYS_PHRASES = new Set(['NOUN', 'PROPN', 'PRON', 'VERB', 'ADV', 'INTJ']);

function dominates(words: readonly Dependent[], ancestor: number, index: number): boolean {
  while (index !== ancestor && index >= 0) index = words[index].head;
  return index === ancestor;
}

/** From the first to the last of a word and all that depends on it. */
export function subtreeSpan(words: readonly Dependent[], head: number): Span {
  const within = (_: Dependent, index: number): boolean => dominates(words, head, index);
  return { start: words.findIndex(within), end: words.findLastIndex(within) + 1 };
}

/** Constituents cannot cross, so the shortest crossing arc moves up a level until none is left (Nivre and Nilsson 2005). */
function withoutCrossings(original: readonly Dependent[]): Dependent[] {
  const words = original.map((word) => ({ ...word }));
  const crosses = (index: number): boolean => {
    const { head } = words[index];
    for (let between = Math.min(head, index) + 1; head >= 0 && between < Math.max(head, index); between++)
      if (!dominates(words, head, between)) return true;
    return false;
  };
  for (;;) {
    const shortest = minBy([...words.keys()].filter(crosses), (index) => Math.abs(words[index].head - index));
    if (shortest === undefined) return words;
    words[shortest].head = words[words[shortest].head].head;
  }
}

export function projectConstituents(original: readonly Dependent[]): Phrase {
  const words = withoutCrossings(original);
  const dependentsOf = (head: number): number[] =>
    [...words.keys()].filter((index) => words[index].head === head);
  const project = (index: number): Tree[] => {
    const { tag, word, relation, head } = words[index];
    const dependents = dependentsOf(index);
    const parts = [...dependents, index]
      .sort((a, b) => a - b)
      .flatMap((each) => (each === index ? [{ tag, word }] : project(each)));
    // As in Switchboard, a reparandum stands before the phrase that repairs it, and inside only the root.
    const before = head < 0 ? [] : takeWhile(parts, (part) => !isLeaf(part) && part.label === EDITED_LABEL);
    const children = parts.slice(before.length);
    const isClause = dependents.some((each) => words[each].relation.startsWith('subj'));
    const isPhrase =
      children.length > 1 || head < 0 || (ALWAYS_PHRASES.has(tag) && !/^(flat|compound)/.test(relation));
    const tree = isPhrase ? { label: isClause ? 'S' : (PHRASE_OF_TAG[tag] ?? 'X'), children } : children[0];
    return [...before, relation === REPARANDUM ? { label: EDITED_LABEL, children: [tree] } : tree];
  };
  return { label: ROOT_LABEL, children: dependentsOf(-1).flatMap(project) };
}
