// MASC follows the later Penn guidelines. These rewrite its raw trees as Switchboard's annotators would have drawn them.
import { RUN_TOGETHER } from '../../../core/tokenise/english.js';
import { baseLabel, isSpoken, mapLeaves, underTop } from '../../../core/tree/normalise.js';
import { isLeaf, leavesOf, ROOT_LABEL, type Leaf, type Phrase, type Tree } from '../../../core/tree/tree.js';
import { withSwitchboardPhrases } from './phrase-conventions.js';

/** Transcribers' codes and the ends of units. */
const UNSPOKEN_TAGS = new Set(['CODE', 'SU', 'NFP']);

export function asSwitchboardTree(raw: Phrase): Phrase {
  const spoken = mapLeaves(raw, (leaf) =>
    UNSPOKEN_TAGS.has(leaf.tag) || leaf.tag === '-NONE-' ? null : leaf,
  );
  const sentences = underTop(spoken).children.flatMap((child) => rewrite(child, ''));
  return spellOut({ label: ROOT_LABEL, children: sentences.flatMap((tree) => withSwitchboardPhrases(tree)) });
}

function rewrite(tree: Tree, parent: string): Tree[] {
  if (isLeaf(tree)) return [tree];
  const label = baseLabel(tree.label);
  // A speaker's name before their words.
  if (label === 'REF') return [];
  const parts = tree.children.flatMap((child) => rewrite(child, label));
  const children = joinHyphenated(parts);
  if (label === 'NML') return children;
  // A phrase that has become one word before a noun, such as "long-term", is an adjective.
  const [only] = children;
  if (
    parts.length > 1 &&
    children.length === 1 &&
    isLeaf(only) &&
    label !== 'NP' &&
    ['NP', 'NML'].includes(parent)
  )
    return [{ ...only, tag: label === 'QP' ? only.tag : 'JJ' }];
  return [{ label, children }];
}

/** A word split at a HYPH leaf is made whole, and the phrases that end or begin inside it are dissolved. */
function joinHyphenated(children: readonly Tree[]): Tree[] {
  const joined: Tree[] = [];
  const rest = [...children];
  for (let child; (child = rest.shift());) {
    const before = joined.length > 0 && leavesOf(joined[joined.length - 1]).at(-1);
    const after = rest.length > 0 && leavesOf(rest[0]).at(0);
    if (isLeaf(child) && child.tag === 'HYPH' && before && after && isSpoken(before) && isSpoken(after)) {
      for (let last; !isLeaf((last = joined.pop() as Tree));) joined.push(...last.children);
      for (let first; !isLeaf((first = rest.shift() as Tree));) rest.unshift(...first.children);
      joined.push({ tag: after.tag, word: `${before.word}-${after.word}` });
    } else joined.push(child);
  }
  return joined;
}

/** Switchboard writes "going to" where MASC has "gon na". */
function spellOut(tree: Phrase): Phrase {
  const leaves = leavesOf(tree);
  const readings = new Map<Leaf, string>();
  leaves.slice(1).forEach((second, index) => {
    const first = leaves[index];
    const parts = RUN_TOGETHER.get((first.word + second.word).toLowerCase());
    if (parts?.length !== 2 || parts[1][0] !== second.word) return;
    readings.set(first, first.word[0] + parts[0][1].slice(1)).set(second, parts[1][1]);
  });
  return mapLeaves(tree, (leaf) => ({ ...leaf, word: readings.get(leaf) ?? leaf.word }));
}
