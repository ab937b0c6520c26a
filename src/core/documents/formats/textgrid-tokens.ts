import moo from 'moo';
import { NUMBER, parseTime } from '../fields.js';

export const textGridLexer = moo.compile({
  string: { match: /"[^"]*(?:""[^"]*)*"/, lineBreaks: true },
  number: new RegExp(NUMBER),
  exists: /<exists>/,
  absent: /<absent>/,
  comment: { match: /[\sA-Za-z=:?_]+|![^\n]*|\[[^\]\n]{0,20}\]/, lineBreaks: true },
  stray: moo.error,
});

/** Adding 0 turns the -0 that Praat can write into 0. */
export const numberOf = (token: moo.Token): number => parseTime(token.text) + 0;
export const stringOf = (token: moo.Token): string => token.text.slice(1, -1).replaceAll('""', '"');
