// Penn brackets in and out.
import type { Token } from 'moo';
import { InputError, type Where } from '../input-error.js';
import { bracketLexer, labelOf, nodeOf } from './bracket-tokens.js';
import { escapeLabel, escapeWord } from './escapes.js';
import { isLeaf, type Phrase, type Tree } from './tree.js';

/** Trees are walked by recursion, so deeper ones are refused. Real speech stays under 100. */
const MAX_TREE_DEPTH = 1500;

export interface LocatedTree {
  readonly tree: Phrase;
  /** Where the tree starts, counted from 1. */
  readonly line: number;
}

/** One tree, from tokens whose brackets are known to pair up. A test checks this against grammars/brackets.ne, which is slower. */
function build(tokens: readonly Token[]): Phrase {
  const nodes: Tree[] = [];
  const unclosed: { label: string; firstChild: number }[] = [];
  for (const { type, text } of tokens) {
    if (type === 'open') unclosed.push({ label: labelOf(text), firstChild: nodes.length });
    else if (type === 'whole') nodes.push(nodeOf(text));
    else if (type === 'close') {
      const [{ label, firstChild }] = unclosed.splice(-1);
      nodes.push({ label, children: nodes.splice(firstChild) });
    }
  }
  return nodes.length === 0 || isLeaf(nodes[0]) ? { label: '', children: nodes } : nodes[0];
}

function parse(text: string, fail: (cause: string, line: number) => InputError): LocatedTree[] {
  const lines: number[] = [];
  let depth = 0;
  // The first tree to start at the margin inside another: the place where a missing ")" shows.
  let swallowedLine: number | undefined;
  const unclosed = (): InputError =>
    fail(
      `the tree is not closed: a ")" is missing${swallowedLine ? ` before line ${swallowedLine}` : ''}`,
      lines.at(-1) ?? 1,
    );

  const check = (token: Token): void => {
    const { type, line } = token;
    if (type === 'close') {
      if (depth-- === 0) throw fail('there is one ")" too many', line);
    } else if (type === 'stray' || (depth > 0 && (type === 'comment' || type === 'empty'))) {
      if (depth > 0 && swallowedLine) throw unclosed();
      const found = JSON.stringify(token.text.trim().slice(0, 30));
      throw fail(`expected ${depth ? '(TAG word) or a phrase' : 'a tree'}, but found ${found}`, line);
    } else if (type !== 'comment') {
      if (depth === 0) {
        lines.push(line);
        swallowedLine = undefined;
      } else if (token.col === 1) swallowedLine ??= line;
      if (type === 'open' && ++depth > MAX_TREE_DEPTH)
        throw swallowedLine ? unclosed() : fail(`the tree is nested more than ${MAX_TREE_DEPTH} deep`, line);
    }
  };

  const found: LocatedTree[] = [];
  let tokens: Token[] = [];
  for (const token of bracketLexer.reset(text)) {
    check(token);
    if (token.type === 'comment') continue;
    if (token.type === 'close' && tokens.at(-1)?.type === 'open')
      throw fail('a phrase has nothing in it', token.line);
    tokens.push(token);
    if (depth > 0) continue;
    found.push({ tree: build(tokens), line: lines[found.length] });
    tokens = [];
  }
  if (depth > 0) throw unclosed();
  return found;
}

export function readLocatedTrees(text: string, file?: string): LocatedTree[] {
  return parse(text, (cause, line) => new InputError(cause, { file, place: `line ${line}` }));
}

/** Every tree in the text, as written, on one line or many. An unlabelled root has the label `''`. */
export function readTrees(text: string, file?: string): Phrase[] {
  return readLocatedTrees(text, file).map(({ tree }) => tree);
}

/** The one tree in the text. `where` says where the text came from. `joinSeveral` puts several under one root. */
export function readTree(text: string, where: Where = {}, { joinSeveral = false } = {}): Phrase {
  const trees = parse(text, (cause) => new InputError(cause, where)).map(({ tree }) => tree);
  if (trees.length === 1) return trees[0];
  if (!joinSeveral) throw new InputError(`expected one tree, but found ${trees.length}`, where);
  return { label: '', children: trees.flatMap((tree) => (tree.label === '' ? tree.children : [tree])) };
}

/** The tree on one line. */
export function writeTree(tree: Tree): string {
  if (isLeaf(tree)) return `(${escapeLabel(tree.tag)} ${escapeWord(tree.word)})`;
  let text = `(${escapeLabel(tree.label)}`;
  for (const child of tree.children) text += ` ${writeTree(child)}`;
  return `${text})`;
}
