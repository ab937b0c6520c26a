// A predicted tree that can be edited in place, and knows how far it is from the gold one.
import { bracketsOf, isLeaf, type Bracket, type Phrase, type Span, type Tree } from '../../core/tree/tree.js';
import type { ScoringRecipe } from '../recipe.js';

export interface WorkNode {
  /** A phrase's label or a word's tag. */
  label: string;
  start: number;
  end: number;
  /** Its span in the predicted tree, before any move changed it. An added node has none. */
  drawn?: Span;
  parent: WorkNode | null;
  /** Empty for a word. */
  children: WorkNode[];
}

export const isWord = (node: WorkNode): boolean => node.children.length === 0;

export class WorkTree {
  readonly root: WorkNode;
  /** Parents before their children. */
  readonly goldBrackets: readonly Bracket[];
  /** Missing and extra brackets together. */
  wrongBrackets = 0;
  /** For each bracket, how many more the tree has than the gold tree. */
  private readonly surplus = new Map<number, number>();
  private readonly labelIds = new Map<string, number>();
  private readonly fenceposts: number;

  /** `tags` replaces the predicted tags. */
  constructor(
    gold: Phrase,
    predicted: Phrase,
    tags: readonly string[],
    private readonly recipe: ScoringRecipe,
  ) {
    this.fenceposts = tags.length + 1;
    this.goldBrackets = bracketsOf(gold).map(({ label, start, end }) => ({
      label: recipe.labelKey(label),
      start,
      end,
    }));
    const copy = (tree: Tree, start: number, parent: WorkNode | null): WorkNode => {
      if (isLeaf(tree)) return { label: tags[start], start, end: start + 1, parent, children: [] };
      const node: WorkNode = { label: recipe.labelKey(tree.label), start, end: start, parent, children: [] };
      for (const child of tree.children) {
        const copied = copy(child, node.end, node);
        node.children.push(copied);
        node.end = copied.end;
      }
      node.drawn = { start, end: node.end };
      if (parent) this.count(node, 1);
      return node;
    };
    this.root = copy(predicted, 0, null);
    for (const bracket of this.goldBrackets) this.count(bracket, -1);
  }

  private keyOf({ label, start, end }: Bracket): number {
    let id = this.recipe.labelled ? this.labelIds.get(label) : 0;
    if (id === undefined) this.labelIds.set(label, (id = this.labelIds.size));
    return (id * this.fenceposts + start) * this.fenceposts + end;
  }

  private count(bracket: Bracket, change: 1 | -1): void {
    const key = this.keyOf(bracket);
    const before = this.surplus.get(key) ?? 0;
    this.surplus.set(key, before + change);
    this.wrongBrackets += Math.abs(before + change) - Math.abs(before);
  }

  /** Counts as if some brackets were swapped for others, with no change to the nodes. */
  exchange(lost: readonly Bracket[], gained: readonly Bracket[]): void {
    for (const bracket of lost) this.count(bracket, -1);
    for (const bracket of gained) this.count(bracket, 1);
  }

  isExtra(node: WorkNode): boolean {
    return node.parent !== null && !isWord(node) && (this.surplus.get(this.keyOf(node)) ?? 0) > 0;
  }

  isMissing(bracket: Bracket): boolean {
    return (this.surplus.get(this.keyOf(bracket)) ?? 0) < 0;
  }

  /** Parents before their children, the root included. */
  phrases(node = this.root, found: WorkNode[] = []): WorkNode[] {
    found.push(node);
    for (const child of node.children) if (!isWord(child)) this.phrases(child, found);
    return found;
  }

  /** The highest phrase in which the bracket covers whole children; null if it crosses a phrase. */
  hostOf({ start, end }: Span, node = this.root): WorkNode | null {
    const first = node.children.find((child) => child.end > start) as WorkNode;
    if (first.start === start && node.children.some((child) => child.end === end)) return node;
    return first.end >= end ? this.hostOf({ start, end }, first) : null;
  }

  relabel(node: WorkNode, label: string): void {
    this.count(node, -1);
    node.label = label;
    this.count(node, 1);
  }

  add(bracket: Bracket, host: WorkNode): WorkNode {
    const first = host.children.findIndex(({ start }) => start === bracket.start);
    const last = host.children.findIndex(({ end }) => end === bracket.end);
    const node: WorkNode = {
      label: bracket.label,
      start: bracket.start,
      end: bracket.end,
      parent: host,
      children: [],
    };
    node.children = host.children.splice(first, last - first + 1, node);
    for (const child of node.children) child.parent = node;
    this.count(node, 1);
    return node;
  }

  remove(node: WorkNode): void {
    const parent = node.parent as WorkNode;
    parent.children.splice(parent.children.indexOf(node), 1, ...node.children);
    for (const child of node.children) child.parent = parent;
    this.count(node, -1);
  }

  /** Gives neighbouring siblings to another phrase. The words keep their order, so the phrases between change size. */
  move(movers: readonly WorkNode[], target: WorkNode): void {
    const source = movers[0].parent as WorkNode;
    source.children.splice(source.children.indexOf(movers[0]), movers.length);
    this.refit(source);
    const after = target.children.findIndex(({ start }) => start > movers[0].start);
    target.children.splice(after < 0 ? target.children.length : after, 0, ...movers);
    for (const mover of movers) mover.parent = target;
    this.refit(target);
  }

  private refit(lowest: WorkNode): void {
    for (let node = lowest; node.parent; node = node.parent) {
      const { start } = node.children[0];
      const { end } = node.children[node.children.length - 1];
      if (start === node.start && end === node.end) return;
      this.count(node, -1);
      node.start = start;
      node.end = end;
      this.count(node, 1);
    }
  }
}
