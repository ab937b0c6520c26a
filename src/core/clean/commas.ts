// Whether a comma still belongs between two words once the filler between them has gone.
import { type Phrase, type Tree, isLeaf, leavesOf } from '../tree/tree.js';

const labelOf = (tree: Tree): string => (isLeaf(tree) ? tree.tag : tree.label);

const ASIDES = new Set(['INTJ', 'PRN', 'UH']);
const CLAUSES = new Set(['S', 'SQ', 'SBARQ', 'SINV']);
const OPENERS = new Set(['SBAR', 'PP', 'ADVP', 'RB', 'NP', ...CLAUSES]);

/** The lowest phrase over both leaves, and the positions of its children that hold them. */
function meetingPoint(phrase: Phrase, before: number, after: number): [Phrase, number, number] {
  let end = 0;
  const ends = phrase.children.map((child) => (end += leavesOf(child).length));
  const [left, right] = [before, after].map((leaf) => ends.findIndex((childEnd) => leaf < childEnd));
  if (left !== right) return [phrase, left, right];
  const start = ends[left - 1] ?? 0;
  return meetingPoint(phrase.children[left] as Phrase, before - start, after - start);
}

/** "Well, uh, we left" and "if it rains, uh, we stay" keep theirs; "we, um, left" does not. */
export function callsForComma(tree: Phrase, before: number, after: number): boolean {
  const [{ label: parent, children }, leftPosition, rightPosition] = meetingPoint(tree, before, after);
  const left = labelOf(children[leftPosition]);
  const right = labelOf(children[rightPosition]);
  const leaves = leavesOf(tree);
  if (ASIDES.has(left) || ASIDES.has(right) || leaves[before].tag === 'UH') return true;
  // Without it, two numbers would read as one.
  if (leaves[before].tag === 'CD' && leaves[after].tag === 'CD') return true;
  if (leaves[after].word === 'which') return right === 'SBAR';
  if (right === 'CC') return CLAUSES.has(left);
  if (CLAUSES.has(parent) && OPENERS.has(left) && (right === 'NP' || CLAUSES.has(right))) return true;
  const isList = children.slice(rightPosition).some((child) => labelOf(child) === 'CC');
  return left === right && (left === parent || isList);
}
