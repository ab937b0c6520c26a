// A sentence as a tree whose leaves carry their tokens and labels, so that one edit keeps all three in step.
import {
  isLeaf,
  leavesOf,
  ROOT_LABEL,
  type Leaf,
  type Phrase,
  type Span,
  type Tree,
} from '../../core/tree/tree.js';
import type { Token } from '../../core/tokenise/token.js';
import { TOKEN_LABELS, type Example, type TokenLabel } from '../corpora/example.js';

export interface AnnotatedLeaf extends Leaf {
  readonly token: Token;
  /** A label that the sentence has and this leaf lacks is 0. */
  readonly labels: Partial<Record<TokenLabel, number>>;
}

export interface PlacedPhrase extends Span {
  readonly phrase: Phrase;
}

export const annotatedLeaves = (tree: Tree): AnnotatedLeaf[] => leavesOf(tree) as AnnotatedLeaf[];

export const phraseOf = (label: string, ...children: Tree[]): Phrase => ({ label, children });

const UNMARKED: Token = {
  text: '',
  start: null,
  end: null,
  punctuation: '',
  capitalised: false,
  inCapitals: false,
  dashed: false,
  otherWordsNext: null,
};

export function newLeaf(
  tag: string,
  word: string,
  labels: AnnotatedLeaf['labels'] = {},
  token?: Partial<Token>,
): AnnotatedLeaf {
  return { tag, word, labels, token: { ...UNMARKED, ...token, text: word } };
}

export function withToken(leaf: AnnotatedLeaf, change: Partial<Token>): AnnotatedLeaf {
  return { ...leaf, word: change.text ?? leaf.word, token: { ...leaf.token, ...change } };
}

/** Puts `replace`'s trees in each leaf's place. A phrase that is left empty goes. */
export function replaceLeaves(
  root: Phrase,
  replace: (leaf: AnnotatedLeaf, position: number) => Tree | readonly Tree[],
): Phrase {
  let position = 0;
  const visit = ({ label, children }: Phrase): Phrase => {
    const kept: Tree[] = [];
    for (const child of children) {
      const replaced = isLeaf(child) ? replace(child as AnnotatedLeaf, position++) : visit(child);
      if ('length' in replaced) kept.push(...replaced);
      else if (isLeaf(replaced) || replaced.children.length > 0) kept.push(replaced);
    }
    return { label, children: kept };
  };
  return visit(root);
}

export const replaceLeaf = (
  root: Phrase,
  at: number,
  replace: (leaf: AnnotatedLeaf) => Tree | readonly Tree[],
): Phrase => replaceLeaves(root, (leaf, position) => (position === at ? replace(leaf) : leaf));

export const withLastToken = (root: Phrase, change: Partial<Token>): Phrase =>
  replaceLeaf(root, leavesOf(root).length - 1, (leaf) => withToken(leaf, change));

export const cropped = (root: Phrase, { start, end }: Span): Phrase =>
  replaceLeaves(root, (leaf, position) => (position >= start && position < end ? leaf : []));

export function replacePhrase(root: Phrase, old: Phrase, replacement: Phrase): Phrase {
  if (root === old) return replacement;
  return {
    ...root,
    children: root.children.map((child) => (isLeaf(child) ? child : replacePhrase(child, old, replacement))),
  };
}

/** Every phrase below the root, parents first. */
export function placedPhrases(root: Phrase): PlacedPhrase[] {
  const found: PlacedPhrase[] = [];
  const visit = (tree: Tree, start: number): number => {
    if (isLeaf(tree)) return start + 1;
    const placed = { phrase: tree, start, end: start };
    if (tree !== root) found.push(placed);
    for (const child of tree.children) placed.end = visit(child, placed.end);
    return placed.end;
  };
  visit(root, 0);
  return found;
}

/** Inserts trees before the leaf `at`, as high as they can stand, or inside the phrases there that `enters` allows. */
export function insertBefore(
  root: Phrase,
  at: number,
  trees: readonly Tree[],
  enters?: (phrase: Phrase) => boolean,
): Phrase {
  let start = 0;
  const children = root.children.flatMap((child): Tree[] => {
    const offset = at - start;
    start += leavesOf(child).length;
    if (offset < 0 || at >= start) return [child];
    const goesInside = !isLeaf(child) && (offset > 0 || root.label === ROOT_LABEL || enters?.(child));
    return goesInside ? [insertBefore(child, offset, trees, enters)] : [...trees, child];
  });
  return { ...root, children };
}

/** A sentence with no tree gets a flat one, whose tags are empty. */
export function annotatedTreeOf({ tokens, labels, tree }: Example): Phrase {
  const annotate = (tag: string, position: number): AnnotatedLeaf => {
    const own: AnnotatedLeaf['labels'] = {};
    for (const name of TOKEN_LABELS) own[name] = labels[name]?.[position];
    return { tag, word: tokens[position].text, token: tokens[position], labels: own };
  };
  return tree
    ? replaceLeaves(tree, ({ tag }, position) => annotate(tag, position))
    : phraseOf(ROOT_LABEL, ...tokens.map((_, position) => annotate('', position)));
}

/**
 * The example with the words of an edited tree. Made-up words have no times, and the sentence then loses its own,
 * since the gap would give them away.
 */
export function withAnnotatedTree(example: Example, tree: Phrase): Example {
  const leaves = annotatedLeaves(tree);
  const hasGrown = leaves.length > example.tokens.length;
  const known = TOKEN_LABELS.filter(
    (name) => example.labels[name] ?? leaves.some(({ labels }) => labels[name]),
  );
  const opensWithCapital = example.tokens.some(
    ({ capitalised, punctuation }) => capitalised || punctuation !== '',
  );
  const tokens = leaves.map(({ token }, position) => ({
    ...token,
    ...(hasGrown && { start: null, end: null }),
    ...(position === 0 && opensWithCapital && { capitalised: token.text !== 'i' && !token.inCapitals }),
  }));
  return {
    ...example,
    tokens,
    tree: example.tree && tree,
    softBrackets: undefined,
    labels: Object.fromEntries(known.map((name) => [name, leaves.map(({ labels }) => labels[name] ?? 0)])),
  };
}

/** A leaf that no longer opens its sentence keeps its capital only if it is a name. */
export const withoutOpeningCapital = (root: Phrase): Phrase =>
  replaceLeaf(root, 0, (leaf) =>
    leaf.tag.startsWith('NNP') ? leaf : withToken(leaf, { capitalised: false }),
  );
