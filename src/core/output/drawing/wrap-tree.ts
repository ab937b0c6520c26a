// Cuts a wide tree into rows, as a score is cut into staves, so that it is drawn at a readable size.
import minBy from 'lodash-es/minBy.js';
import range from 'lodash-es/range.js';
import { bracketsOf, isLeaf, leavesOf, type Phrase, type Span, type Tree } from '../../tree/tree.js';

/** The part of a tree that stands over some of its leaves. */
export interface TreeRow extends Span {
  /** A phrase that begins in an earlier row or ends in a later one has "…" on that side of its label. */
  readonly tree: Phrase;
  /** Where each of the row's phrases comes from; the root has no entry. */
  readonly sources: ReadonlyMap<Tree, { readonly index: number; readonly label: string }>;
}

/** A row may end this much short of full, if that cuts fewer phrases. */
const SLACK = 0.35;

function rowOf(root: Phrase, span: Span): TreeRow {
  const sources = new Map<Tree, { index: number; label: string }>();
  const passing = new Set<Tree>();
  let [nextLeaf, nextPhrase] = [0, -1];
  const cut = (tree: Tree): Tree[] => {
    const start = nextLeaf;
    if (isLeaf(tree)) return nextLeaf++ >= span.start && start < span.end ? [tree] : [];
    const index = nextPhrase++;
    const children = tree.children.flatMap(cut);
    if (tree === root) return [{ label: tree.label, children }];
    if (children.length === 0) return [];
    const resumes = start < span.start;
    // Of a chain of phrases that all began earlier and add no word here, only the lowest is drawn again.
    if (resumes && children.length === 1 && passing.has(children[0])) return children;
    const phrase = { label: `${resumes ? '…' : ''}${tree.label}${nextLeaf > span.end ? '…' : ''}`, children };
    sources.set(phrase, { index, label: tree.label });
    if (resumes) passing.add(phrase);
    return [phrase];
  };
  return { ...span, tree: cut(root)[0] as Phrase, sources };
}

/** Each row has at least one leaf, and only a row of one leaf can be wider than `maxWidth`. */
export function wrapTree(root: Phrase, maxWidth: number, widthOf: (row: TreeRow) => number): TreeRow[] {
  const count = leavesOf(root).length;
  const whole = rowOf(root, { start: 0, end: count });
  if (count <= 1 || maxWidth === Infinity || widthOf(whole) <= maxWidth) return [whole];

  const brackets = bracketsOf(root);
  const phrasesCutAt = (at: number): number =>
    brackets.filter(({ start, end }) => start < at && at < end).length;
  const rows: TreeRow[] = [];
  for (let start = 0, end = 1; start < count; start = end++) {
    while (end < count && widthOf(rowOf(root, { start, end: end + 1 })) <= maxWidth) end++;
    const shortest = end === count ? end : end - Math.floor((end - start) * SLACK);
    end = minBy(range(end, shortest - 1, -1), phrasesCutAt) as number;
    rows.push(rowOf(root, { start, end }));
  }
  return rows;
}
