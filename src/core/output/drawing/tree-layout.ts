// Where each node of a top-down tree stands. Every subtree owns a column of its own, so no lines cross.
import { isLeaf, type Phrase, type Tree } from '../../tree/tree.js';

export interface PlacedNode {
  readonly tree: Tree;
  /** A leaf's position, or a phrase's in `bracketsOf`; -1 for the root. */
  readonly index: number;
  readonly depth: number;
  readonly left: number;
  readonly right: number;
  readonly centre: number;
  readonly children: readonly PlacedNode[];
}

export interface TreeLayout {
  /** Parents before their children. */
  readonly nodes: readonly PlacedNode[];
  readonly width: number;
  /** The depth of the deepest leaf. */
  readonly leafDepth: number;
}

/** `widthOf` includes the space that a node wants round it. A root over one phrase is left out. */
export function layOutTree(root: Phrase, widthOf: (tree: Tree, index: number) => number): TreeLayout {
  const nodes: PlacedNode[] = [];
  const hideRoot = root.children.length === 1 && !isLeaf(root.children[0]);
  let nextPhrase = hideRoot ? 0 : -1;
  let nextLeaf = 0;
  let leafDepth = 0;

  // A label that is wider than its children shares the extra room among them.
  const place = (tree: Tree, left: number, depth: number, leastWidth: number): PlacedNode => {
    const index = isLeaf(tree) ? nextLeaf++ : nextPhrase++;
    const ownWidth = widthOf(tree, index);
    const width = Math.max(ownWidth, leastWidth);
    const children: PlacedNode[] = [];
    const node = { tree, index, depth, left, right: left + width, centre: left + width / 2, children };
    nodes.push(node);
    leafDepth = Math.max(leafDepth, depth);
    if (isLeaf(tree) || tree.children.length === 0) return node;
    node.right = left;
    for (const child of tree.children) {
      const placed = place(child, node.right, depth + 1, Math.ceil(width / tree.children.length));
      children.push(placed);
      node.right = placed.right;
    }
    const middle = (children[0].centre + children[children.length - 1].centre) / 2;
    node.centre = Math.min(Math.max(middle, left + ownWidth / 2), node.right - ownWidth / 2);
    return node;
  };
  const { right } = place(hideRoot ? root.children[0] : root, 0, 0, 0);
  return { nodes, width: right, leafDepth };
}
