// The tokens of grammars/brackets.ne, and the escapes that let any word stand in one.
import moo from 'moo';
import type { Leaf, Phrase } from './tree.js';

export const bracketLexer = moo.compile({
  leaf: { match: /\(\s*[^\s()]+\s+[^\s()]+\s*\)\s*/, lineBreaks: true },
  flat: { match: /\(\s*(?:[^\s()]+\s*)?(?:\(\s*[^\s()]+\s+[^\s()]+\s*\)\s*)+\)\s*/, lineBreaks: true },
  // What parsers print for a sentence that they cannot parse.
  empty: { match: /\(\s*(?:(?:TOP|ROOT)\s*)?(?:\(\s*\)\s*)?\)\s*/, lineBreaks: true },
  open: { match: /\(\s*[^\s()]*\s*/, lineBreaks: true },
  close: { match: /\)\s*/, lineBreaks: true },
  // Treebank files open with a banner of *x* lines.
  comment: { match: /^(?:\*x\*|#).*\s*|\s+/, lineBreaks: true },
  stray: /[^\s()]+/,
});

const ESCAPES: Readonly<Record<string, string>> = { '(': '-LRB-', ')': '-RRB-', ' ': '-SPC-' };
const UNESCAPES = Object.fromEntries(Object.entries(ESCAPES).map(([plain, escape]) => [escape, plain]));

const escapeCharacter = (character: string): string =>
  ESCAPES[character] ?? `-U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}-`;

/** A hyphen that would begin an escape is itself escaped, so every word reads back as it was. */
export const escapeWord = (word: string): string =>
  /[\s()-]/.test(word) ? word.replace(/[\s()]|-(?=LRB|RRB|SPC|U\+)/g, escapeCharacter) : word;

/** Labels are not unescaped on reading, because -LRB- is a tag in its own right. */
export const escapeLabel = (label: string): string =>
  /[\s()]/.test(label) ? label.replace(/[\s()]/g, escapeCharacter) : label;

const unescapeWord = (word: string): string =>
  word.replace(/-(?:LRB|RRB|SPC|U\+([0-9A-F]{4}))-/g, (escape, hex?: string) =>
    hex ? String.fromCharCode(parseInt(hex, 16)) : UNESCAPES[escape],
  );

export const labelOf = (openToken: string): string => openToken.slice(1).trim();

export function leafOf(leafToken: string): Leaf {
  const [, tag, word] = /([^\s(]+)\s+([^\s)]+)/.exec(leafToken) as RegExpExecArray;
  return { tag, word: word.includes('-') ? unescapeWord(word) : word };
}

export function flatPhraseOf(flatToken: string): Phrase {
  const [, label, ...leaves] = flatToken.split('(');
  return { label: label.trim(), children: leaves.map(leafOf) };
}
