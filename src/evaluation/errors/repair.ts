// Turns a predicted tree into the gold one, an edit at a time (Kummerfeld, Hall, Curran and Klein 2012).
// Each step takes the edit that fixes the most brackets: the first such among relabel, add, remove and move.
import type { Bracket, Span } from '../../core/tree/tree.js';
import type { Constituent, Edit, MoveEdit, Neighbours, NodeEdit } from './edit.js';
import { bestMove, type Move, type MoveOptions } from './moves.js';
import { isWord, type WorkNode, type WorkTree } from './work-tree.js';

const constituentOf = (node: WorkNode): Constituent => ({
  label: node.label,
  start: node.start,
  end: node.end,
  isWord: isWord(node),
});

function neighboursOf(run: readonly WorkNode[]): Neighbours {
  const { label, children } = run[0].parent as WorkNode;
  const first = children.indexOf(run[0]);
  return { parent: label, before: children[first - 1]?.label, after: children[first + run.length]?.label };
}

function drawnSpanOf(nodes: readonly WorkNode[]): Span {
  const spans = nodes.map((node) => node.drawn ?? node);
  return {
    start: Math.min(...spans.map(({ start }) => start)),
    end: Math.max(...spans.map(({ end }) => end)),
  };
}

function nodeEdit(kind: NodeEdit['kind'], node: WorkNode, fixed: number): NodeEdit {
  const { label, start, end, children } = node;
  return {
    kind,
    label,
    start,
    end,
    fixed,
    drawn: drawnSpanOf([node]),
    children: children.map(constituentOf),
    place: neighboursOf([node]),
  };
}

function applyMove(tree: WorkTree, { movers, target, resized, collapses, added, fixed }: Move): MoveEdit {
  const source = movers[0].parent as WorkNode;
  const from = neighboursOf(movers);
  const before = { movers: movers.map(constituentOf), resized: resized.map(constituentOf) };
  tree.move(movers, target);
  const to = neighboursOf(movers);
  if (collapses) tree.remove(source);
  if (added) tree.add(added, tree.hostOf(added) as WorkNode);
  const { start } = movers[0];
  const { end } = movers[movers.length - 1];
  return { kind: 'move', start, end, fixed, drawn: drawnSpanOf(movers), ...before, from, to, added };
}

const bySpan = (a: Bracket, b: Bracket): number => a.start - b.start || a.end - b.end;

export function applyBestEdit(tree: WorkTree, options: MoveOptions): Edit {
  const extra = tree
    .phrases()
    .filter((node) => tree.isExtra(node))
    .sort(bySpan);
  const missing = tree.goldBrackets.filter((bracket) => tree.isMissing(bracket)).sort(bySpan);
  const keyOf = ({ start, end }: Bracket): number => start * (tree.root.end + 1) + end;
  const highestExtra = new Map(extra.toReversed().map((node) => [keyOf(node), node]));
  const mislabelled = (bracket: Bracket): WorkNode | undefined => highestExtra.get(keyOf(bracket));
  const rightLabel = missing.find(mislabelled);

  const move = bestMove(tree, { extra, missing }, rightLabel ? 2 : 1, options);
  if (move) return applyMove(tree, move);
  if (rightLabel) {
    const node = mislabelled(rightLabel) as WorkNode;
    const oldLabel = node.label;
    tree.relabel(node, rightLabel.label);
    return { ...nodeEdit('relabel', node, 2), oldLabel };
  }
  for (const bracket of missing) {
    const host = tree.hostOf(bracket);
    if (host) return nodeEdit('add', tree.add(bracket, host), 1);
  }
  // Every missing bracket crosses a phrase, and that phrase is extra.
  const edit = nodeEdit('remove', extra[0], 1);
  tree.remove(extra[0]);
  return edit;
}

/** The edits' `fixed` add up to the tree's wrong brackets. */
export function repair(tree: WorkTree, options: MoveOptions): Edit[] {
  const edits: Edit[] = [];
  while (tree.wrongBrackets > 0) edits.push(applyBestEdit(tree, options));
  return edits;
}
