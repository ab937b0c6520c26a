// The tokens of grammars/brackets.ne.
import moo from 'moo';
import { unescapeWord } from './escapes.js';
import type { Leaf, Tree } from './tree.js';

const LEAF = String.raw`\(\s*[^\s()]+\s+[^\s()]+\s*\)\s*`;

export const bracketLexer = moo.compile({
  whole: { match: new RegExp(String.raw`${LEAF}|\(\s*(?:[^\s()]+\s*)?(?:${LEAF})+\)\s*`), lineBreaks: true },
  // What parsers print for a sentence that they cannot parse.
  empty: { match: /\(\s*(?:(?:TOP|ROOT)\s*)?(?:\(\s*\)\s*)?\)\s*/, lineBreaks: true },
  open: { match: /\(\s*[^\s()]*\s*/, lineBreaks: true },
  close: { match: /\)\s*/, lineBreaks: true },
  // Treebank files open with a banner of *x* lines.
  comment: { match: /^(?:\*x\*|#).*\s*|\s+/, lineBreaks: true },
  stray: /[^\s()]+/,
});

export const labelOf = (openToken: string): string => openToken.slice(1).trim();

const TAG_AND_WORD = /\s*(\S+)\s+([^\s)]+)[^(]*/y;

/** The leaf that opens at `position`. It leaves `TAG_AND_WORD.lastIndex` at the next. */
function leafAt(token: string, position: number): Leaf {
  TAG_AND_WORD.lastIndex = position + 1;
  const match = TAG_AND_WORD.exec(token) as RegExpExecArray;
  return { tag: match[1], word: unescapeWord(match[2]) };
}

export function nodeOf(wholeToken: string): Tree {
  const firstLeaf = wholeToken.indexOf('(', 1);
  if (firstLeaf < 0) return leafAt(wholeToken, 0);
  const leaves = [leafAt(wholeToken, firstLeaf)];
  while (TAG_AND_WORD.lastIndex < wholeToken.length) leaves.push(leafAt(wholeToken, TAG_AND_WORD.lastIndex));
  return { label: wholeToken.slice(1, firstLeaf).trim(), children: leaves.slice() };
}
