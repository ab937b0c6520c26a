// From a treebank's trees to trees over what was said.
import { isLeaf, ROOT_LABEL, type Leaf, type Phrase, type Tree } from './tree.js';

const SILENT_TAGS = new Set([',', '.', ':', '``', "''", '-LRB-', '-RRB-', '-NONE-', '-DFL-']);
const ROOT_LABELS = new Set(['', ROOT_LABEL, 'ROOT', 'S1', 'VROOT']);

/** Whether a raw leaf is a word, and not punctuation, a trace or a repair marker. */
export function isSpoken({ tag, word }: Leaf): boolean {
  return tag === 'POS' || (!SILENT_TAGS.has(tag) && /[\p{L}\p{N}&]/u.test(word));
}

/** A label without its function tags, indices and alternatives: `NP-SBJ-1` is `NP`. */
export const baseLabel = (label: string): string =>
  /[-=|^]/.test(label) ? (/[^-=|^]+/.exec(label)?.[0] ?? label) : label;

/** Switchboard marks a mistyped word with `^`, and lists alternatives: `^NN^VB` is `NN`. */
const baseTag = (tag: string): string => (/[|^]/.test(tag) ? (/[^|^]+/.exec(tag)?.[0] ?? tag) : tag);

/** The tree under a single TOP, whatever its root was called. */
export function underTop(tree: Phrase): Phrase {
  let children: readonly Tree[] = [tree];
  while (children.length === 1 && !isLeaf(children[0]) && ROOT_LABELS.has(children[0].label))
    children = children[0].children;
  return { label: ROOT_LABEL, children };
}

/** The tree with each leaf replaced, or dropped for null. Phrases left with nothing go too, except the root. */
export function mapLeaves(
  root: Phrase,
  replace: (leaf: Leaf) => Leaf | null,
  relabel: (label: string) => string = (label) => label,
): Phrase {
  const children: Tree[] = [];
  const label = relabel(root.label);
  let changed = label !== root.label;
  for (const child of root.children) {
    const mapped = isLeaf(child) ? replace(child) : mapLeaves(child, replace, relabel);
    if (mapped && (isLeaf(mapped) || mapped.children.length > 0)) children.push(mapped);
    changed ||= children.at(-1) !== child;
  }
  return changed ? { label, children } : root;
}

/**
 * Lower case, with no punctuation, traces, function tags or repair markers. EDITED nodes and word
 * fragments stay. The root is TOP, and has no children if nothing was spoken.
 */
export function normaliseForSpeech(tree: Phrase): Phrase {
  const spoken = (leaf: Leaf): Leaf | null => {
    if (!isSpoken(leaf)) return null;
    const [tag, word] = [baseTag(leaf.tag), leaf.word.toLowerCase()];
    return tag === leaf.tag && word === leaf.word ? leaf : { ...leaf, tag, word };
  };
  const normal = mapLeaves(tree, spoken, baseLabel);
  return normal.children.length > 0 ? underTop(normal) : { label: ROOT_LABEL, children: [] };
}
