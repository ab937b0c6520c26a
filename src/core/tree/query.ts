// Tregex-style queries over trees.
import type { Token } from 'moo';
import nearley from 'nearley';
import compiledGrammar from '../../generated/tree-query.js';
import { InputError } from '../input-error.js';
import type { MeasureTest } from './query-measures.js';
import { queryNodesOf, relationOf, type QueryNode } from './query-relations.js';
import type { TextTest } from './query-tokens.js';
import type { Phrase, Span, Tree } from './tree.js';

const MAX_QUERY_LENGTH = 2000;

export interface TreeMatch extends Span {
  readonly tree: Tree;
}

export interface TreeQuery {
  readonly text: string;
  /** Its conditions on times and prosody. */
  readonly measures: readonly MeasureTest[];
  /** The nodes that match the query's first node, each once, parents before their children. */
  matches(root: Phrase): TreeMatch[];
}

interface Pattern {
  readonly negated: boolean;
  readonly labels: readonly TextTest[];
  readonly conditions: readonly Condition[];
}

type Condition =
  | { readonly any: readonly Condition[] }
  | { readonly all: readonly Condition[] }
  | { readonly not: Condition }
  | MeasureTest
  | { readonly relation: string; readonly node: Pattern };

function parse(text: string): Pattern {
  const fail = (cause: string, place?: string): InputError =>
    new InputError(cause, { file: 'the query', place });
  if (text.length > MAX_QUERY_LENGTH) throw fail(`it is over the limit of ${MAX_QUERY_LENGTH} characters`);
  const parser = new nearley.Parser(nearley.Grammar.fromCompiled(compiledGrammar as nearley.CompiledRules));
  try {
    parser.feed(text);
  } catch (error) {
    const { token, message } = error as Error & { token?: Token };
    throw token
      ? fail(`did not expect ${JSON.stringify(token.text)}`, `character ${token.offset + 1}`)
      : fail(message);
  }
  if (parser.results.length === 0) throw fail('it is unfinished: a label or a closing bracket is missing');
  return parser.results[0];
}

function matchesIn(root: Phrase, query: Pattern): TreeMatch[] {
  const nodes = queryNodesOf(root);
  // Each part of the query is tried once at each node, however deeply the parts nest.
  const known = new Map<Pattern, Map<QueryNode, boolean>>();
  const fits = (node: QueryNode, pattern: Pattern): boolean => {
    if (pattern.labels.some((test) => test(node.text)) === pattern.negated) return false;
    const answers = known.get(pattern) ?? new Map<QueryNode, boolean>();
    const answer = answers.get(node) ?? holds(node, { all: pattern.conditions });
    known.set(pattern, answers.set(node, answer));
    return answer;
  };
  const holds = (node: QueryNode, condition: Condition): boolean => {
    if ('any' in condition) return condition.any.some((part) => holds(node, part));
    if ('all' in condition) return condition.all.every((part) => holds(node, part));
    if ('measure' in condition) return condition.holds(node.tree) === true;
    if ('not' in condition) return !holds(node, condition.not);
    return relationOf(condition.relation)(node, nodes).some((other) => fits(other, condition.node));
  };
  return nodes.filter((node) => fits(node, query)).map(({ tree, start, end }) => ({ tree, start, end }));
}

function measuresIn(condition: Condition): MeasureTest[] {
  if ('measure' in condition) return [condition];
  if ('not' in condition) return measuresIn(condition.not);
  if ('node' in condition) return condition.node.conditions.flatMap(measuresIn);
  return ('any' in condition ? condition.any : condition.all).flatMap(measuresIn);
}

export function compileQuery(text: string): TreeQuery {
  const pattern = parse(text);
  return {
    text,
    measures: pattern.conditions.flatMap(measuresIn),
    matches: (root) => matchesIn(root, pattern),
  };
}
