// Error types for speech: first what only speech has, then the written types with disfluencies set aside.
import { isFilledPause } from '../../core/tokenise/filled-pause.js';
import {
  bracketsOf,
  EDITED_LABEL,
  editedLeaves,
  leavesOf,
  ROOT_LABEL,
  type Span,
} from '../../core/tree/tree.js';
import { isPlaceholder, type TreePair } from '../pair.js';
import type { Constituent, Edit, MoveEdit, NodeEdit } from './edit.js';
import { attachmentOf, hasLabel, textErrorType } from './kummerfeld-types.js';

export const UNCLASSIFIED = 'Unclassified';

/** What is known of each word, in the trees as they were before any repair. */
interface Context {
  readonly goldEdited: readonly boolean[];
  readonly predictedEdited: readonly boolean[];
  /** The EDITED nodes. */
  readonly goldNodes: readonly Span[];
  readonly predictedNodes: readonly Span[];
  readonly isFiller: readonly boolean[];
  readonly isUnshared: readonly boolean[];
  readonly sentencesDiffer: boolean;
}

type Rule = (edit: Edit, context: Context) => string | undefined;

const all = (flags: readonly boolean[], { start, end }: Span): boolean =>
  flags.slice(start, end).every(Boolean);
const any = (flags: readonly boolean[], { start, end }: Span): boolean =>
  flags.slice(start, end).some(Boolean);

const alignmentError: Rule = (edit, { isUnshared, sentencesDiffer }) => {
  if (all(isUnshared, edit)) return 'Recognition or Tokenising';
  const places = edit.kind === 'move' ? [edit.from, edit.to] : [edit.place];
  return sentencesDiffer && places.some(({ parent }) => parent === ROOT_LABEL)
    ? 'Sentence Boundary'
    : undefined;
};

const isNested = (span: Span, nodes: readonly Span[]): boolean =>
  nodes.some(
    ({ start, end }) => start <= span.start && span.end <= end && end - start > span.end - span.start,
  );

const editedError: Rule = (edit, { goldEdited, predictedEdited, goldNodes, predictedNodes }) => {
  const isAgreed = (span: Span): boolean => all(goldEdited, span) && all(predictedEdited, span);
  // For an EDITED node that only one tree has.
  const judge = (
    span: Span,
    ownNodes: readonly Span[],
    otherWords: readonly boolean[],
    whenNone: string,
  ): string => {
    if (isNested(span, ownNodes) || isAgreed(span)) return 'Inside EDITED';
    return any(otherWords, span) ? 'EDITED Extent' : whenNone;
  };
  const made = edit.kind === 'move' ? edit.added : edit.kind === 'remove' ? undefined : edit;
  if (made?.label === EDITED_LABEL) return judge(made, goldNodes, predictedEdited, 'Missed EDITED');
  if (edit.kind !== 'move') {
    const lost = edit.kind === 'remove' ? edit.label : edit.oldLabel;
    return lost === EDITED_LABEL
      ? judge(edit.drawn, predictedNodes, goldEdited, 'Spurious EDITED')
      : undefined;
  }
  if (!edit.resized.some((node) => node.label === EDITED_LABEL && any(goldEdited, node))) return undefined;
  return isAgreed(edit) ? 'Inside EDITED' : 'EDITED Extent';
};

/** An EDITED node that moves whole is not inside itself. */
const insideEdited: Rule = (edit, { goldEdited, predictedEdited }) => {
  const carriesEdited = hasLabel(edit.kind === 'move' ? edit.movers : edit.children, [EDITED_LABEL]);
  return !carriesEdited && (all(goldEdited, edit) || all(predictedEdited, edit))
    ? 'Inside EDITED'
    : undefined;
};

const ASIDE_LABELS = new Map([
  [EDITED_LABEL, 'EDITED'],
  ['PRN', 'Parenthetical'],
  ['INTJ', 'Filler'],
]);

const asideOf = (node: Constituent, { isFiller }: Context): string | undefined =>
  node.isWord && isFiller[node.start] ? 'Filler' : ASIDE_LABELS.get(node.label);

function asideAttachment(nodes: readonly Constituent[], context: Context): string {
  const kinds = nodes.map((node) => asideOf(node, context));
  return `${[...ASIDE_LABELS.values()].find((kind) => kinds.includes(kind))} Attachment`;
}

const CLAUSES = ['S', 'SBAR', 'SBARQ', 'SINV', 'SQ', 'RRC', 'FRAG'];
const NOMINALS = ['NP', 'WHNP', 'NX', 'NAC', 'QP'];

function moveError(edit: MoveEdit, context: Context): string | undefined {
  const movers = edit.movers.filter((node) => !asideOf(node, context));
  if (movers.length === 0) return asideAttachment(edit.movers, context);
  const named = textErrorType({ ...edit, movers });
  if (named) return named;
  if (hasLabel(movers, CLAUSES)) return 'Clause Attachment';
  if (hasLabel(movers, NOMINALS)) return 'NP Attachment';
  return movers.every(({ isWord }) => isWord) ? 'Word Attachment' : undefined;
}

function nodeError(edit: NodeEdit, context: Context): string | undefined {
  const aside = ASIDE_LABELS.get(edit.label) ?? ASIDE_LABELS.get(edit.oldLabel ?? '');
  if (aside) return `${aside} Phrase`;
  if (edit.kind === 'relabel' || edit.children.length === 1) return textErrorType(edit);
  const children = edit.children.filter((node) => !asideOf(node, context));
  // A node that only joins a phrase to its disfluencies says where they attach.
  if (children.length === 0 || (children.length === 1 && children[0].label === edit.label))
    return asideAttachment(edit.children, context);
  const named = textErrorType({ ...edit, children });
  if (named) return named;
  if (hasLabel(children, ['CC', 'CONJP']) || [edit.place.before, edit.place.after].includes('CC'))
    return 'Co-ordination';
  if (CLAUSES.includes(edit.label)) return 'Clause Structure';
  const [, ...rest] = children;
  if (NOMINALS.includes(edit.label) && rest.every(({ isWord }) => isWord)) return 'NP Boundary';
  return hasLabel(rest, CLAUSES) ? 'Clause Attachment' : attachmentOf(rest);
}

const RULES: readonly Rule[] = [
  alignmentError,
  editedError,
  insideEdited,
  (edit, context) => (edit.kind === 'move' ? moveError(edit, context) : nodeError(edit, context)),
];

/** Names the edits of one pair. */
export function speechTypes({ gold, predicted, sentences }: TreePair): (edit: Edit) => string {
  const [goldLeaves, predictedLeaves] = [leavesOf(gold), leavesOf(predicted)];
  const context: Context = {
    goldEdited: editedLeaves(gold),
    predictedEdited: editedLeaves(predicted),
    goldNodes: bracketsOf(gold).filter(({ label }) => label === EDITED_LABEL),
    predictedNodes: bracketsOf(predicted).filter(({ label }) => label === EDITED_LABEL),
    isFiller: goldLeaves.map(({ tag, word }) => tag === 'UH' || isFilledPause(word)),
    isUnshared: goldLeaves.map((leaf, index) => isPlaceholder(leaf) || isPlaceholder(predictedLeaves[index])),
    sentencesDiffer: sentences !== undefined && sentences.gold + sentences.predicted > 2,
  };
  return (edit) =>
    RULES.reduce<string | undefined>((type, rule) => type ?? rule(edit, context), undefined) ?? UNCLASSIFIED;
}
