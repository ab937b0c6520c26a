// The tokens of grammars/repair-markup.ne.
import moo from 'moo';

const lexer = moo.compile({
  space: { match: /\s+/, lineBreaks: true },
  openGroup: /\{[ACDEF](?=\s)/,
  closeGroup: '}',
  open: '[',
  interruption: '+',
  close: ']',
  word: /[^\s[\]+}]+/,
});

export const markupLexer = {
  reset: (text: string): unknown => lexer.reset(text),
  next(): moo.Token | undefined {
    const token = lexer.next();
    return token?.type === 'space' ? lexer.next() : token;
  },
  save: (): object => ({}),
  formatError: (): string => '',
  has: (): boolean => true,
};
