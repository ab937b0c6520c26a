import moo from 'moo';
import { NUMBER, parseTime } from '../fields.js';

export const textGridLexer = moo.compile({
  string: { match: /"[^"]*(?:""[^"]*)*"/, lineBreaks: true },
  number: new RegExp(NUMBER),
  exists: /<exists>/,
  absent: /<absent>/,
  comment: { match: /[\sA-Za-z=:?_]+|![^\r\n]*|\[[^\]\r\n]{0,20}\]/, lineBreaks: true },
  stray: moo.error,
});

/** Adding 0 turns the -0 that Praat can write into 0. */
export const numberOf = (token: moo.Token): number => parseTime(token.text) + 0;
export const stringOf = (token: moo.Token): string => token.text.slice(1, -1).replaceAll('""', '"');

/** A label's text, and where it stands between its quotation marks. */
export const labelOf = (token: moo.Token): { text: string; from: number; to: number } => ({
  text: stringOf(token),
  from: token.offset + 1,
  to: token.offset + token.text.length - 1,
});
