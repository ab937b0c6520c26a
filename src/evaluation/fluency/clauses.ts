// Clauses as language sample analysis counts them (Loban 1963): main or subordinate, each with a finite verb.
import { type Sentence, treeOf } from '../../core/parse/sentence.js';
import { EDITED_LABEL, isLeaf, leavesOf, type Leaf, type Phrase, type Tree } from '../../core/tree/tree.js';

const CLAUSE_LABELS = ['S', 'SQ', 'SINV'];
const VERB_TAG = /^(VB|MD|TO|BES|HVS|VERB|AUX)/;
const NON_FINITE_TAGS = ['TO', 'VB', 'VBG', 'VBN'];

/** The first verb among the phrase's own words and its verb phrases. */
function firstVerb({ children }: Phrase): Leaf | undefined {
  for (const child of children) {
    const verb = isLeaf(child) ? VERB_TAG.test(child.tag) && child : child.label === 'VP' && firstVerb(child);
    if (verb) return verb;
  }
  return undefined;
}

/** Clauses in a reparandum and discourse markers such as "you know" do not count. An imperative does. */
export function countClauses(sentence: Sentence): number {
  const root = treeOf(sentence);
  const markers = new Set(
    sentence.words.filter(({ disfluency }) => disfluency === 'marker').map(({ index }) => index),
  );
  const markerLeaves = new Set(
    leavesOf(root).filter((_, position) => markers.has(sentence.leaves[position].index)),
  );
  const count = (tree: Tree, isMain: boolean): number => {
    if (isLeaf(tree) || tree.label === EDITED_LABEL) return 0;
    const isClause = CLAUSE_LABELS.includes(tree.label);
    const verb = isClause ? firstVerb(tree) : undefined;
    const isFinite = verb && (!NON_FINITE_TAGS.includes(verb.tag) || (isMain && verb.tag === 'VB'));
    const holdsMain = isMain && !verb && (isClause || tree === root);
    const own = Number(Boolean(isFinite && !markerLeaves.has(verb)));
    return tree.children.reduce((sum, child) => sum + count(child, holdsMain), own);
  };
  return count(root, true);
}
