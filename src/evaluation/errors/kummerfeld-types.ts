// The error types of Kummerfeld et al. 2012, under the names that the Berkeley Parser Analyser prints.
import type { Constituent, Edit, MoveEdit, NodeEdit } from './edit.js';

const CLAUSES = ['S', 'SBAR', 'SINV'];
const MODIFIER_PHRASES = ['ADVP', 'ADJP', 'WHADVP', 'WHADJP'];
const NOUN_PHRASES = ['NP', 'WHNP'];
/** Written text has no such phrases, and the analyser takes them for words. */
const SPEECH_ONLY_LABELS = ['EDITED', 'TYPO'];

export const hasLabel = (nodes: readonly Constituent[], labels: readonly string[]): boolean =>
  nodes.some(({ label }) => labels.includes(label));

/** When several kinds of phrase move together, the first of these names the error. */
const ATTACHMENTS: readonly (readonly [type: string, labels: readonly string[]])[] = [
  ['PP Attachment', ['PP']],
  ['NP Attachment', ['NP']],
  ['VP Attachment', ['VP']],
  ['Clause Attachment', CLAUSES],
  ['Modifier Attachment', ['RB', 'ADVP', 'ADJP']],
];

export const attachmentOf = (nodes: readonly Constituent[]): string | undefined =>
  ATTACHMENTS.find(([, labels]) => hasLabel(nodes, labels))?.[0];

function moveType({ movers, from, to }: MoveEdit): string | undefined {
  const edges = [movers[0].label, movers.at(-1)?.label, from.before, from.after, to.before, to.after];
  if (edges.includes('CC')) return 'Co-ordination';
  const withinNounPhrase = [from, to].every(({ parent }) => parent === 'NP' || parent === 'QP');
  return attachmentOf(movers) ?? (withinNounPhrase ? 'NP Internal Structure' : undefined);
}

function nodeType({ kind, label, children, place }: NodeEdit): string | undefined {
  // The first child is taken for the head, and the rest for what attaches to it.
  const [head, ...rest] = children;
  if (rest.length === 0 && head.isWord) return 'Single Word Phrase';
  if (kind === 'relabel') return 'Different label';
  if (rest.length === 0) return kind === 'add' && head.label === label ? 'XoverX Unary' : 'Unary';
  if (kind === 'remove' && place.before === undefined && place.after === undefined) return 'Unary';
  if (label === 'UCP' || (kind === 'remove' && place.after === 'CC')) return 'Co-ordination';
  if (hasLabel(rest, ['PP'])) return 'PP Attachment';
  if (hasLabel(rest, CLAUSES)) return 'Clause Attachment';
  const isFlat = children.every((child) => child.isWord || SPEECH_ONLY_LABELS.includes(child.label));
  if (isFlat && NOUN_PHRASES.includes(place.parent)) return 'NP Internal Structure';
  if (hasLabel(rest, ['ADVP', 'ADJP']) || MODIFIER_PHRASES.includes(label)) return 'Modifier Attachment';
  if (children.every((child) => child.label === label))
    return label === 'NP' ? 'NP Internal Structure' : 'Co-ordination';
  return undefined;
}

/** Undefined where no rule applies. */
export const textErrorType = (edit: Edit): string | undefined =>
  edit.kind === 'move' ? moveType(edit) : nodeType(edit);

export const kummerfeldType = (edit: Edit): string => textErrorType(edit) ?? `UNSET ${edit.kind}`;
