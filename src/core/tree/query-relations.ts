// The relations of a query. Each gives the nodes B for which "A relation B" holds.
import { isLeaf, type Phrase, type Span, type Tree } from './tree.js';

/** A phrase, a tag, or the word under a tag. */
export interface QueryNode extends Span {
  readonly text: string;
  readonly tree: Tree;
  readonly parent: QueryNode | undefined;
  readonly children: readonly QueryNode[];
}

/** Parents before their children. */
export function queryNodesOf(root: Phrase): QueryNode[] {
  const nodes: QueryNode[] = [];
  const add = (tree: Tree, start: number, parent?: QueryNode): QueryNode => {
    const children: QueryNode[] = [];
    const node = { text: isLeaf(tree) ? tree.tag : tree.label, tree, start, end: start, parent, children };
    nodes.push(node);
    if (isLeaf(tree)) {
      children.push({ text: tree.word, tree, start, end: ++node.end, parent: node, children: [] });
      nodes.push(children[0]);
    } else
      for (const child of tree.children) {
        children.push(add(child, node.end, node));
        node.end = children[children.length - 1].end;
      }
    return node;
  };
  add(root, 0);
  return nodes;
}

type Relation = (node: QueryNode, all: readonly QueryNode[]) => readonly QueryNode[];

const some = (node: QueryNode | undefined): QueryNode[] => (node ? [node] : []);

/** One step, or as many as can be taken. */
const repeated =
  (step: Relation): Relation =>
  (node, all) => {
    const found = [...step(node, all)];
    for (const reached of found) found.push(...step(reached, all));
    return found;
  };

/** From a relation to some children, the relation to the parent. */
const upwards =
  (down: Relation): Relation =>
  (node, all) =>
    some(node.parent).filter((parent) => down(parent, all).includes(node));

/** Counted from 1, or from -1 for the last. */
const childAt =
  (position: number): Relation =>
  ({ children }) =>
    some(children.at(position > 0 ? position - 1 : position));

const children: Relation = (node) => node.children;
const parent: Relation = (node) => some(node.parent);
const onlyChild: Relation = (node) => (node.children.length === 1 ? node.children : []);

const anywhere =
  (test: (a: QueryNode, b: QueryNode) => boolean): Relation =>
  (node, all) =>
    all.filter((other) => test(node, other));

const amongSisters =
  (test: (a: QueryNode, b: QueryNode) => boolean): Relation =>
  (node) =>
    anywhere(test)(node, node.parent?.children ?? []);

const justBefore = (a: Span, b: Span): boolean => a.end === b.start;
const before = (a: Span, b: Span): boolean => a.end <= b.start;
const justAfter = (a: Span, b: Span): boolean => justBefore(b, a);
const after = (a: Span, b: Span): boolean => before(b, a);

const CHILDREN_BY_SUFFIX = { ',': childAt(1), '-': childAt(-1), ':': onlyChild };

export const RELATIONS: Readonly<Record<string, Relation>> = {
  '<': children,
  '>': parent,
  '<<': repeated(children),
  '>>': repeated(parent),
  ...Object.fromEntries(
    Object.entries(CHILDREN_BY_SUFFIX).flatMap(([suffix, down]) => [
      [`<${suffix}`, down],
      [`>${suffix}`, upwards(down)],
      [`<<${suffix}`, repeated(down)],
      [`>>${suffix}`, repeated(upwards(down))],
    ]),
  ),
  '.': anywhere(justBefore),
  '..': anywhere(before),
  ',': anywhere(justAfter),
  ',,': anywhere(after),
  $: amongSisters((a, b) => a !== b),
  '$+': amongSisters(justBefore),
  '$.': amongSisters(justBefore),
  '$++': amongSisters(before),
  '$..': amongSisters(before),
  '$-': amongSisters(justAfter),
  '$,': amongSisters(justAfter),
  '$--': amongSisters(after),
  '$,,': amongSisters(after),
  '==': (node) => [node],
};

/** One of `RELATIONS`, or a numbered child such as `<2` or `>-1`. */
export function relationOf(symbol: string): Relation {
  if (Object.hasOwn(RELATIONS, symbol)) return RELATIONS[symbol];
  const down = childAt(Number(symbol.slice(1)));
  return symbol.startsWith('<') ? down : upwards(down);
}
