// The tokens of grammars/thematicity.ne.
import moo from 'moo';

/** Some corpora name the parent after the label, as in `T1(P2)`. The nesting says the same. */
const labelOf = (close: string): string => close.replace(/^.\s*|\(.*/g, '').toUpperCase();

export const thematicityLexer = moo.compile({
  space: { match: /\s+/, lineBreaks: true },
  openProposition: '{',
  openSpan: '[',
  closeProposition: { match: /\}(?:[ \t]+[Pp]\d+\b|[A-Za-z0-9]*)/, value: labelOf },
  closeSpan: {
    match: /\](?:[ \t]+(?:[TtRr]|[Ss][Pp])\d+\b|[A-Za-z0-9]*)(?:-\d+\b)?(?:\([A-Za-z]+\d+\))?/,
    value: labelOf,
  },
  word: /(?:\\[^\s]|[^\s[\]{}])+/,
});

/** A backslash makes a bracket part of a word. */
export const escapeWord = (word: string): string => word.replace(/[[\]{}\\]/g, '\\$&');
export const unescapeWord = (word: string): string => word.replace(/\\([[\]{}\\])/g, '$1');
