/** A word under its part-of-speech tag. */
export interface Leaf {
  readonly tag: string;
  readonly word: string;
}

export interface Phrase {
  readonly label: string;
  readonly children: readonly Tree[];
}

export type Tree = Leaf | Phrase;

/** Leaf positions from `start` up to, but not including, `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Bracket extends Span {
  readonly label: string;
}

export const ROOT_LABEL = 'TOP';
export const EDITED_LABEL = 'EDITED';

export function isLeaf(tree: Tree): tree is Leaf {
  return 'word' in tree;
}

export function leavesOf(tree: Tree, found: Leaf[] = []): Leaf[] {
  if (isLeaf(tree)) found.push(tree);
  else for (const child of tree.children) leavesOf(child, found);
  return found;
}

/** Every phrase below the root, parents before their children. */
export function bracketsOf(root: Phrase): Bracket[] {
  const brackets: Bracket[] = [];
  const visit = (tree: Tree, start: number): number => {
    if (isLeaf(tree)) return start + 1;
    const bracket = { label: tree.label, start, end: start };
    if (tree !== root) brackets.push(bracket);
    for (const child of tree.children) bracket.end = visit(child, bracket.end);
    return bracket.end;
  };
  visit(root, 0);
  return brackets;
}

/** The inverse of `bracketsOf`: the brackets must nest, and come in its order. */
export function treeFromBrackets(leaves: readonly Leaf[], brackets: readonly Bracket[]): Phrase {
  let nextBracket = 0;
  let nextLeaf = 0;
  const build = (label: string, end: number): Phrase => {
    const children: Tree[] = [];
    while (nextLeaf < end) {
      const bracket = brackets.at(nextBracket);
      if (bracket?.start === nextLeaf) {
        nextBracket++;
        children.push(build(bracket.label, bracket.end));
      } else children.push(leaves[nextLeaf++]);
    }
    return { label, children };
  };
  return build(ROOT_LABEL, leaves.length);
}

/** For each leaf, whether it stands under an EDITED node. */
export function editedLeaves(tree: Tree, inside = false, found: boolean[] = []): boolean[] {
  if (isLeaf(tree)) found.push(inside);
  else for (const child of tree.children) editedLeaves(child, inside || tree.label === EDITED_LABEL, found);
  return found;
}
