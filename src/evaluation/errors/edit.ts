// One step of a repair, described in enough detail to name it.
import type { Bracket, Span } from '../../core/tree/tree.js';

/** A phrase or a word, as it stood when the edit was made. A word's label is its tag. */
export interface Constituent extends Bracket {
  readonly isWord: boolean;
}

export interface Neighbours {
  readonly parent: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

interface EditBase extends Span {
  /** The same phrases' words in the predicted tree, where earlier edits may have changed them. */
  readonly drawn: Span;
  /** How many fewer wrong brackets there are after it. */
  readonly fixed: number;
}

/** A node that is added, removed or given the label `label`. */
export interface NodeEdit extends EditBase {
  readonly kind: 'add' | 'remove' | 'relabel';
  readonly label: string;
  readonly oldLabel?: string;
  readonly children: readonly Constituent[];
  readonly place: Neighbours;
}

export interface MoveEdit extends EditBase {
  readonly kind: 'move';
  readonly movers: readonly Constituent[];
  readonly from: Neighbours;
  readonly to: Neighbours;
  /** The phrases that lose or gain the movers, as they were before. */
  readonly resized: readonly Bracket[];
  /** A node that is put round the movers and their new neighbours. */
  readonly added?: Bracket;
}

export type Edit = NodeEdit | MoveEdit;

const labelsOf = (nodes: readonly Constituent[]): string => nodes.map(({ label }) => label).join(' ');

/** What the edit does to the predicted tree. */
export function describeEdit(edit: Edit): string {
  if (edit.kind === 'move') {
    const added = edit.added ? `, and add ${edit.added.label}` : '';
    return `move ${labelsOf(edit.movers)} from ${edit.from.parent} to ${edit.to.parent}${added}`;
  }
  if (edit.kind === 'relabel') return `relabel ${edit.oldLabel} as ${edit.label}`;
  return `${edit.kind} ${edit.label} over ${labelsOf(edit.children)}`;
}
