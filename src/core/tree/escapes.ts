// The escapes that let any word stand in Penn brackets.

const ESCAPES: Readonly<Record<string, string>> = { '(': '-LRB-', ')': '-RRB-', ' ': '-SPC-' };
const UNESCAPES = Object.fromEntries(Object.entries(ESCAPES).map(([plain, escape]) => [escape, plain]));

const escapeCharacter = (character: string): string =>
  ESCAPES[character] ?? `-U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}-`;

/**
 * A hyphen that would begin an escape is itself escaped, so every word reads back as it was. NLTK splits words at
 * some control characters, and takes a backslash at a word's end as escaping the bracket after it.
 */
export const escapeWord = (word: string): string =>
  /^[\w']*$/.test(word) ? word : word.replace(/[\s()\p{Cc}]|\\$|-(?=LRB|RRB|SPC|U\+)/gu, escapeCharacter);

export const unescapeWord = (word: string): string =>
  word.includes('-')
    ? word.replace(/-(?:LRB|RRB|SPC|U\+([0-9A-F]{4}))-/g, (escape, hex?: string) =>
        hex ? String.fromCharCode(parseInt(hex, 16)) : UNESCAPES[escape],
      )
    : word;

/** Labels are not unescaped on reading, because -LRB- is a tag in its own right. */
export const escapeLabel = (label: string): string =>
  /[\s()]/.test(label) ? label.replace(/[\s()]/g, escapeCharacter) : label;
