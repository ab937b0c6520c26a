// Finds the move that fixes the most brackets. A move is judged by the brackets it would change, and is not made.
import type { Bracket, Span } from '../../core/tree/tree.js';
import { isWord, type WorkNode, type WorkTree } from './work-tree.js';

export interface Move {
  readonly movers: readonly WorkNode[];
  readonly target: WorkNode;
  /** The phrases that lose or gain the movers. */
  readonly resized: readonly WorkNode[];
  /** The movers leave their parent over one phrase with its own label, so the two become one. */
  readonly collapses: boolean;
  readonly added?: Bracket;
  readonly fixed: number;
}

export interface WrongBrackets {
  readonly extra: readonly WorkNode[];
  readonly missing: readonly Bracket[];
}

export interface MoveOptions {
  /** Whether phrases may rise past their grandparent's edge, or to the root. The Berkeley analyser's do not. */
  readonly longMoves: boolean;
}

const EDGES = ['start', 'end'] as const;
type Edge = (typeof EDGES)[number];

/** The phrases along one edge of a node, from the top down. */
function along(top: WorkNode | undefined, edge: Edge): WorkNode[] {
  const found: WorkNode[] = [];
  for (let node = top; node && !isWord(node); node = node.children.at(edge === 'start' ? 0 : -1))
    found.push(node);
  return found;
}

const extraAlong = (tree: WorkTree, top: WorkNode | undefined, edge: Edge): WorkNode[] =>
  along(top, edge).filter((node) => tree.isExtra(node));

/** The phrases above a node that share one of its edges, from the bottom up. */
function aboveAlong(node: WorkNode, edge: Edge): WorkNode[] {
  const above: WorkNode[] = [];
  for (let next = node.parent; next?.[edge] === node[edge]; next = next.parent) above.push(next);
  return above;
}

/** Every move is out of an extra phrase, or into one from just beside it. Most phrases are neither. */
function sourcesOf(extra: readonly WorkNode[]): Set<WorkNode | null> {
  const sources = new Set<WorkNode | null>(extra);
  for (const node of extra)
    for (const edge of EDGES) sources.add((aboveAlong(node, edge).at(-1) ?? node).parent);
  return sources;
}

/** Where the children at one edge of an extra phrase can go: into the phrases next door, or up. */
function exitsOf(tree: WorkTree, source: WorkNode, edge: Edge, { longMoves }: MoveOptions): WorkNode[] {
  if (!tree.isExtra(source)) return [];
  const above = aboveAlong(source, edge);
  const top = above.at(-1) ?? source;
  if (top.parent && (longMoves || top === source)) above.push(top.parent);
  const siblings = top.parent?.children ?? [];
  const nextDoor = siblings[siblings.indexOf(top) + (edge === 'start' ? -1 : 1)];
  return [
    ...extraAlong(tree, nextDoor, edge === 'start' ? 'end' : 'start'),
    ...above.filter((node) => longMoves || node.parent),
  ];
}

/** The smallest missing bracket that would hold the movers and some of their new siblings. */
function missingAround(tree: WorkTree, moved: Span, target: WorkNode): Bracket | undefined {
  const fits = (bracket: Bracket, edge: Edge): boolean =>
    bracket[edge] === moved[edge] || target.children.some((child) => child[edge] === bracket[edge]);
  return tree.goldBrackets.findLast(
    (bracket) =>
      bracket.start <= moved.start &&
      bracket.end >= moved.end &&
      bracket.end - bracket.start > moved.end - moved.start &&
      tree.isMissing(bracket) &&
      fits(bracket, 'start') &&
      fits(bracket, 'end'),
  );
}

/** The move of children `from` to `to` inclusive, if it fixes more than `toBeat` brackets. */
function judge(
  tree: WorkTree,
  source: WorkNode,
  from: number,
  to: number,
  target: WorkNode,
  toBeat: number,
): Move | undefined {
  const { children } = source;
  const [start, end] = [children[from].start, children[to].end];
  const lost: WorkNode[] = [];
  const gained: Bracket[] = [];
  const remaining = children.length === to - from + 2 ? children[from === 0 ? to + 1 : 0] : undefined;
  const collapses = remaining?.label === source.label && !isWord(remaining) && source.parent !== null;

  let common = target;
  for (; common.start > start || common.end < end; common = common.parent as WorkNode) {
    lost.push(common);
    gained.push({
      label: common.label,
      start: Math.min(common.start, start),
      end: Math.max(common.end, end),
    });
  }
  for (let node = source; node !== common; node = node.parent as WorkNode) {
    lost.push(node);
    const { label } = node;
    if (node !== source || !collapses)
      gained.push(
        node.start === start
          ? { label, start: end, end: node.end }
          : { label, start: node.start, end: start },
      );
  }
  if (collapses && source === common) lost.push(source);
  // Moving into the only sibling, which then merges with the parent, just removes that sibling.
  if ((collapses && remaining === target) || lost.length + gained.length + 1 <= toBeat) return undefined;

  const before = tree.wrongBrackets;
  tree.exchange(lost, gained);
  let fixed = before - tree.wrongBrackets;
  const added = fixed >= toBeat ? missingAround(tree, { start, end }, target) : undefined;
  tree.exchange(gained, lost);
  if (added) fixed++;
  if (fixed <= toBeat) return undefined;
  return { movers: children.slice(from, to + 1), target, resized: lost, collapses, added, fixed };
}

/** For each edge and position, the other edges of the missing brackets that have it. */
type MissingEdges = Record<Edge, Map<number, number[]>>;

function missingEdgesOf(missing: readonly Bracket[]): MissingEdges {
  const edges: MissingEdges = { start: new Map(), end: new Map() };
  for (const { start, end } of missing) {
    edges.start.set(start, [...(edges.start.get(start) ?? []), end]);
    edges.end.set(end, [...(edges.end.get(end) ?? []), start]);
  }
  return edges;
}

/**
 * The runs of children that are worth trying, in order, as `from * children.length + to`. A run in the middle can only
 * move down into a neighbour, and that beats a plain add or remove only if it completes a missing bracket.
 */
function runsOf({ children }: WorkNode, missing: MissingEdges): number[] {
  const count = children.length;
  const runs = new Set<number>();
  children.forEach((child, index) => {
    if (index < count - 1) runs.add(index).add((index + 1) * count + count - 1);
    if (count <= 2) return;
    for (const end of along(child, 'end').flatMap(({ start }) => missing.start.get(start) ?? [])) {
      const to = children.findIndex((sibling) => sibling.end === end);
      if (to > index) runs.add((index + 1) * count + to);
    }
    for (const start of along(child, 'start').flatMap(({ end }) => missing.end.get(end) ?? [])) {
      const from = children.findIndex((sibling) => sibling.start === start);
      if (from >= 0 && from < index) runs.add(from * count + index - 1);
    }
  });
  return [...runs].sort((a, b) => a - b);
}

/** The first of the best moves, if it fixes more than `toBeat` brackets, which is at least 1. */
export function bestMove(
  tree: WorkTree,
  { extra, missing }: WrongBrackets,
  toBeat: number,
  options: MoveOptions,
): Move | undefined {
  if (extra.length === 0) return undefined;
  const missingEdges = missingEdgesOf(missing);
  const sources = sourcesOf(extra);
  let best: Move | undefined;
  const tryEach = (source: WorkNode, from: number, to: number, targets: readonly WorkNode[]): void => {
    for (const target of targets) best = judge(tree, source, from, to, target, best?.fixed ?? toBeat) ?? best;
  };
  for (const source of tree.phrases()) {
    const { children } = source;
    if (children.length === 1 || !sources.has(source)) continue;
    const leftExits = exitsOf(tree, source, 'start', options);
    const rightExits = exitsOf(tree, source, 'end', options);
    for (const run of runsOf(source, missingEdges)) {
      const from = Math.floor(run / children.length);
      const to = run % children.length;
      if (from > 0) tryEach(source, from, to, extraAlong(tree, children[from - 1], 'end'));
      if (to < children.length - 1) tryEach(source, from, to, extraAlong(tree, children[to + 1], 'start'));
      else tryEach(source, from, to, rightExits);
      if (from === 0) tryEach(source, from, to, leftExits);
    }
  }
  return best;
}
