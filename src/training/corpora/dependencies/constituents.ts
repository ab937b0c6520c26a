// A dependency tree as constituents: each head makes one phrase with its dependents.
import minBy from 'lodash-es/minBy.js';
import takeRightWhile from 'lodash-es/takeRightWhile.js';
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

/** Universal Dependencies hangs these from the phrase that they introduce. In a Penn tree they stand above it. */
const PHRASE_OF_RELATION: Readonly<Partial<Record<string, string>>> = { case: 'PP', mark: 'SBAR' };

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
    const members = [...dependents, index].sort((a, b) => a - b);
    const outerLabelOf = (each: number): string | undefined =>
      each === index ? undefined : PHRASE_OF_RELATION[words[each].relation.split(':')[0]];
    const isAbandoned = (each: number): boolean => each !== index && words[each].relation === REPARANDUM;
    // As in Switchboard, a reparandum stands before the phrase that repairs it, and inside only the root.
    const abandoned = head < 0 ? [] : takeWhile(members, isAbandoned);
    const [leading, trailing] = [takeWhile, takeRightWhile].map((take) =>
      take(members.slice(abandoned.length), (each) => outerLabelOf(each) !== undefined),
    );
    const treesOf = (some: readonly number[]): Tree[] =>
      some.flatMap((each) => (each === index ? [{ tag, word }] : project(each)));
    const parts = treesOf(members.slice(abandoned.length + leading.length, members.length - trailing.length));
    const lifted =
      head < 0 || leading.length > 0
        ? []
        : takeWhile(parts, (part) => !isLeaf(part) && part.label === EDITED_LABEL);
    const [before, children] = [[...treesOf(abandoned), ...lifted], parts.slice(lifted.length)];
    const isClause = dependents.some((each) => /^[nc]?subj/.test(words[each].relation));
    const isPhrase =
      children.length > 1 ||
      head < 0 ||
      (ALWAYS_PHRASES.has(tag) && !/^(flat|compound|fixed)/.test(relation));
    const inner = isPhrase ? { label: isClause ? 'S' : (PHRASE_OF_TAG[tag] ?? 'X'), children } : children[0];
    const outerLabel = [...leading, ...trailing].map(outerLabelOf).at(0);
    const tree = outerLabel
      ? { label: outerLabel, children: [...treesOf(leading), inner, ...treesOf(trailing)] }
      : inner;
    return [...before, relation === REPARANDUM ? { label: EDITED_LABEL, children: [tree] } : tree];
  };
  return { label: ROOT_LABEL, children: dependentsOf(-1).flatMap(project) };
}
