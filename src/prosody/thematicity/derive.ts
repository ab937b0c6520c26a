// Thematicity from syntax: the subject is the theme, what follows it the rheme, and what precedes it specifiers.
import { type Bracket, isLeaf, type Phrase, type Tree } from '../../core/tree/tree.js';

interface Node extends Bracket {
  readonly word?: string;
  readonly children: readonly Node[];
}

/** A span that is not yet numbered. */
interface Part {
  readonly kind: 'P' | 'T' | 'R' | 'SP';
  readonly nodes: readonly Node[];
  readonly parts: readonly Part[];
}

const CLAUSE = /^(S|SQ|SINV|SBARQ)$/;
const FINITE = /^(VB[DPZ]|MD|BES|HVS)$/;
const REPORTING = /^(says?|said|add(s|ed)|explain(s|ed)|note[sd]|repl(ies|ied)|ask(s|ed))\W*$/;

function locate(tree: Tree, start: number): Node {
  if (isLeaf(tree)) return { label: tree.tag, word: tree.word, start, end: start + 1, children: [] };
  let end = start;
  const children = tree.children.map((child) => {
    const node = locate(child, end);
    end = node.end;
    return node;
  });
  return { label: tree.label, start, end, children };
}

const isFinite = ({ label, children }: Node): boolean =>
  FINITE.test(label) || ((label === 'VP' || CLAUSE.test(label)) && children.some(isFinite));
const isClause = (node: Node): boolean => CLAUSE.test(node.label) && isFinite(node);
const isReporting = (node?: Node): boolean =>
  node?.label === 'VP' && REPORTING.test(node.children[0].word ?? '');

/** A span over these nodes, if there are any, with the propositions that are embedded in them. */
const part = (kind: Part['kind'], nodes: readonly Node[], parts = nodes.flatMap(embedded)): Part[] =>
  nodes.length > 0 ? [{ kind, nodes, parts }] : [];

function embedded(node: Node): Part[] {
  if (node.label === 'EDITED') return [];
  const at = node.label === 'SBAR' ? node.children.findIndex(isClause) : -1;
  if (at < 0) return node.children.flatMap(embedded);
  // A relative pronoun or "because" belongs to its clause, but the conjunction "that" does not.
  const openers = node.children.slice(0, at).filter(({ word }, index) => word !== 'that' || index < at - 1);
  const nodes = [...(openers.length === at ? openers : []), ...node.children[at].children];
  return part('P', nodes, divide(nodes));
}

/** "She said", when it comes before a clause with no "that", or at the very end. */
function divideReport(nodes: readonly Node[]): Part[] | undefined {
  const [source, predicate] = nodes.slice(-2);
  if (source.label !== 'NP' || !isReporting(predicate)) return undefined;
  const [verb, complement, ...others] = predicate.children;
  const report = part('SP', [source, verb], [...part('T', [source]), ...part('R', [verb])]);
  const before = nodes.slice(0, -2);
  if (!complement) return before.some(isFinite) ? [...divide(before), ...report] : undefined;
  const clause =
    complement.label === 'SBAR' && complement.children.length === 1 ? complement.children[0] : complement;
  if (others.length > 0 || !isClause(clause)) return undefined;
  return [...before.flatMap((node) => part('SP', [node])), ...report, ...divide(clause.children)];
}

/** Without a comma to go by, parsers hang a final "she said" anywhere. This lifts it out of the last node. */
function liftReport(nodes: readonly Node[]): readonly Node[] | undefined {
  const last = nodes.at(-1);
  if (!last) return undefined;
  if (nodes.at(-2)?.label === 'NP' && isReporting(last) && last.children.length === 1) return nodes;
  const inner = liftReport(last.children);
  if (!inner) return undefined;
  const rest = inner.slice(0, -2);
  const remainder = rest.length > 0 ? [{ ...last, children: rest, end: rest[rest.length - 1].end }] : [];
  return [...nodes.slice(0, -1), ...remainder, ...inner.slice(-2)];
}

/** Each of several joined clauses is a proposition, which takes the conjunction before it. */
function divideCoordination(nodes: readonly Node[]): Part[] {
  const groups: Node[][] = [[]];
  const lastClause = nodes.findLastIndex(isClause);
  nodes.forEach((node, at) => {
    groups[groups.length - 1].push(node);
    if (isClause(node) && at < lastClause) groups.push([]);
  });
  return groups.flatMap((group) => part('P', group, divide(group)));
}

function divide(nodes: readonly Node[]): Part[] {
  const report = nodes.length > 1 ? divideReport(nodes) : undefined;
  if (report) return report;
  const specifiers = (end: number): Part[] => nodes.slice(0, end).flatMap((node) => part('SP', [node]));
  const find = (label: RegExp): number => nodes.findIndex((node) => label.test(node.label));

  const [questionWord, inverted] = [find(/^WH/), find(/^SQ$/)];
  if (questionWord >= 0 && inverted > questionWord)
    return [
      ...specifiers(questionWord),
      ...part('R', nodes.slice(questionWord, inverted)),
      ...part('T', nodes.slice(inverted)),
    ];

  const [predicate, auxiliary] = [find(/^VP$/), find(FINITE)];
  if (predicate < 0 && auxiliary < 0) {
    const clauses = nodes.filter(isClause);
    if (clauses.length > 1) return divideCoordination(nodes);
    if (clauses.length === 1)
      return divide(nodes.flatMap((node) => (node === clauses[0] ? node.children : node)));
    return part('R', nodes);
  }

  // In a yes-or-no question the theme runs from the auxiliary to the subject.
  if (auxiliary >= 0 && (predicate < 0 || auxiliary < predicate)) {
    const subject = nodes.findIndex(({ label }, at) => at > auxiliary && label === 'NP');
    const end = subject < 0 ? auxiliary : subject + 1;
    return [
      ...specifiers(auxiliary),
      ...part('T', nodes.slice(auxiliary, end)),
      ...part('R', nodes.slice(end)),
    ];
  }

  const subject = nodes.findLastIndex(({ label }, at) => at < predicate && /^(NP|WHNP|S|SBAR)$/.test(label));
  if (subject < 0) return [...specifiers(predicate), ...part('R', nodes.slice(predicate))];
  // "There is" presents everything as new.
  if (nodes[subject].children[0].label === 'EX')
    return [...specifiers(subject), ...part('R', nodes.slice(subject))];
  return [...specifiers(subject), ...part('T', [nodes[subject]]), ...part('R', nodes.slice(subject + 1))];
}

/** Spans over the tree's leaves, parents first. Propositions are numbered in the sentence, the rest in their parent. */
export function deriveThematicity(tree: Phrase): Bracket[] {
  const { children } = locate(tree, 0);
  const spans: Bracket[] = [];
  let propositions = 0;
  const number = (parts: readonly Part[]): void =>
    parts.forEach(({ kind, nodes, parts: inner }, at) => {
      const count =
        kind === 'P' ? ++propositions : parts.slice(0, at + 1).filter((other) => other.kind === kind).length;
      spans.push({ label: `${kind}${count}`, start: nodes[0].start, end: nodes[nodes.length - 1].end });
      number(inner);
    });
  number(part('P', children, divide(liftReport(children) ?? children)));
  return spans;
}
