// The tokens of grammars/tree-query.ne.
import moo, { type Token } from 'moo';
import { baseLabel } from './normalise.js';
import { RELATIONS } from './query-relations.js';

const lexer = moo.compile({
  space: { match: /\s+/, lineBreaks: true },
  relation: [
    { match: /[<>]-?[1-9]\d*/ },
    ...Object.keys(RELATIONS)
      .sort((a, b) => b.length - a.length)
      .map((match) => ({ match })),
  ],
  regex: /\/(?:\\.|[^\\/\n])+\/i?/,
  quoted: /"(?:\\.|[^\\"\n])*"/,
  measure: /\{[^{}\n]*\}/,
  mark: ['@', '(', ')', '[', ']', '!', '|', '&'],
  // "$" is a relation, except in the two tags that end with it.
  name: { match: /(?:PRP|WP)\$|[^\s()[\]{!|&<>$.,="/?]+/, type: moo.keywords({ anything: '__' }) },
  stray: /\S/,
});

const nextToken = lexer.next.bind(lexer);
export const queryLexer = Object.assign(lexer, {
  next(): Token | undefined {
    const token = nextToken();
    return token?.type === 'space' ? nextToken() : token;
  },
});

export type TextTest = (text: string) => boolean;

/** As in Tregex, an "@" covers all the alternatives that follow it. */
export function labelTests(labels: readonly { readonly at: boolean; readonly token: Token }[]): TextTest[] {
  return labels.map(({ token }, position) => {
    const test = textTest(token);
    return labels.slice(0, position + 1).some(({ at }) => at) ? (text) => test(baseLabel(text)) : test;
  });
}

function textTest({ type, text: written }: Token): TextTest {
  if (type === 'anything') return () => true;
  if (type === 'regex') {
    const close = written.lastIndexOf('/');
    const pattern = new RegExp(written.slice(1, close), written.slice(close + 1));
    return (text) => pattern.test(text);
  }
  const wanted = type === 'quoted' ? written.slice(1, -1).replace(/\\(.)/g, '$1') : written;
  return (text) => text === wanted;
}
