// Thematicity brackets in and out.
import type { Token } from 'moo';
import nearley from 'nearley';
import compiledGrammar from '../../generated/thematicity.js';
import { InputError } from '../../core/input-error.js';
import { MAX_SENTENCE_TOKENS } from '../../core/model/analysis.js';
import type { Bracket } from '../../core/tree/tree.js';
import { escapeWord, thematicityLexer, unescapeWord } from './lexer.js';
import { isProposition, spansByWord, type Thematicity } from './thematicity.js';

/** Published annotation goes three levels deep, which is six brackets. */
const MAX_BRACKET_DEPTH = 100;

type Part = Token | { readonly label: string; readonly parts: readonly Part[] };

const grammar = nearley.Grammar.fromCompiled(compiledGrammar as nearley.CompiledRules);

const CLOSERS = {
  closeProposition: { opener: '{', label: /^P\d*$/, expected: 'P1, P2 and so on' },
  closeSpan: { opener: '[', label: /^(T|R|SP|FOC)\d*(-\d+)?$/, expected: 'T1, R1, SP1 and so on' },
};

const JSON_OR_TEXTGRID = /^\s*(\[\s*)?\{\s*"[^"\n]*"\s*:|^\s*File type/;
const PLAINLY_THEMATICITY = /^\s*\{\s*[[{]|[\]}](T|R|SP|P)\d/i;
/** One label with no number, or after a space, could be a broken word such as `-[tha]t`. This pair could not. */
const THEME_THEN_RHEME = /\][ _]?T\d*[ ,]+\[[^[\]\n]+\][ _]?R\d*\b/i;

/** Whether text is thematicity brackets rather than a transcript, which may also hold brackets. */
export const looksLikeThematicity = (text: string): boolean =>
  !JSON_OR_TEXTGRID.test(text) && (PLAINLY_THEMATICITY.test(text) || THEME_THEN_RHEME.test(text));

/** Cuts the text into sentences, and names any fault: nearley's own messages list grammar rules. */
function* sentenceTokens(text: string, file?: string): Generator<Token[]> {
  const fault = (cause: string, { line, col }: Token): InputError =>
    new InputError(cause, { file, place: `line ${line}, column ${col}` });
  const unclosed = (token: Token): InputError =>
    fault(`unbalanced brackets: this "${token.text}" is not closed`, token);
  const open: Token[] = [];
  let tokens: Token[] = [];
  let complete = false;
  let wordCount = 0;
  for (const token of thematicityLexer.reset(text.replace(/\r\n?/g, '\n'))) {
    const startsAnother = token.lineBreaks > 0 || (complete && token.type === 'openProposition');
    if (open.length === 0 && tokens.length > 0 && startsAnother) {
      yield tokens;
      [tokens, complete, wordCount] = [[], false, 0];
    }
    if (token.type === 'space') continue;
    if (token.type === 'closeProposition' || token.type === 'closeSpan') {
      const { opener, label, expected } = CLOSERS[token.type];
      const last = open.pop();
      if (last && last.text !== opener && (opener === '{' || open.some(({ text }) => text === opener)))
        throw unclosed(last);
      if (last?.text !== opener)
        throw fault(`unbalanced brackets: this "${token.text[0]}" closes no "${opener}"`, token);
      if (!label.test(token.value))
        throw fault(`"${token.text.slice(0, 20)}" needs a label: ${expected}`, token);
      if (tokens.at(-1) === last) throw fault('these brackets hold no word', last);
      complete ||= token.value === 'P1';
    } else if (token.type === 'word') wordCount++;
    else open.push(token);
    if (open.length > MAX_BRACKET_DEPTH)
      throw fault(`brackets are nested more than ${MAX_BRACKET_DEPTH} deep`, token);
    if (wordCount > MAX_SENTENCE_TOKENS)
      throw open[0]?.line < token.line
        ? unclosed(open[0])
        : fault(`a sentence has more than ${MAX_SENTENCE_TOKENS} words`, token);
    tokens.push(token);
  }
  if (open.length > 0) throw unclosed(open[open.length - 1]);
  if (tokens.length > 0) yield tokens;
}

function flatten(sentence: readonly Part[]): Thematicity {
  const words: string[] = [];
  const spans: Bracket[] = [];
  let afterBracket = false;
  const visit = (part: Part): void => {
    if ('parts' in part) {
      const span = { label: part.label, start: words.length, end: words.length };
      spans.push(span);
      afterBracket = false;
      part.parts.forEach(visit);
      span.end = words.length;
      afterBracket = true;
    } else if (afterBracket && /^[.,;:!?…)"'”’»]+$/.test(part.text)) words[words.length - 1] += part.text;
    else {
      words.push(unescapeWord(part.text));
      afterBracket = false;
    }
  };
  sentence.forEach(visit);
  const [first] = spans;
  const hasMain =
    first &&
    isProposition(first) &&
    (first.label === 'P1' || (first.start === 0 && first.end === words.length));
  return {
    words,
    spans: hasMain || !first ? spans : [{ label: 'P1', start: 0, end: words.length }, ...spans],
  };
}

/** A sentence ends with its line, once its brackets are closed. Punctuation after a label joins the word before. */
export function readThematicity(text: string, file?: string): Thematicity[] {
  return Array.from(sentenceTokens(text, file), (tokens) => {
    let position = 0;
    const lexer = {
      next: () => tokens[position++],
      reset: () => {},
      save: () => ({}),
      formatError: () => '',
    };
    return flatten(new nearley.Parser(grammar, { lexer }).feed('').results[0]);
  });
}

export function writeThematicity(sentence: Thematicity): string {
  const written = spansByWord(sentence).map((spans, at) => {
    const opening = spans
      .filter(({ start }) => start === at)
      .map((span) => (isProposition(span) ? '{' : '['));
    const closing = spans
      .filter(({ end }) => end === at + 1)
      .map((span) => (isProposition(span) ? '}' : ']') + span.label);
    return opening.join('') + escapeWord(sentence.words[at]) + closing.reverse().join('');
  });
  return written.join(' ');
}
