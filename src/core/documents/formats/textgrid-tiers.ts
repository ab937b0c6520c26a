// Every tier of a Praat TextGrid, in any of its text layouts.
import type { Token } from 'moo';
import nearley from 'nearley';
import compiledGrammar from '../../../generated/textgrid.js';
import { InputError } from '../../input-error.js';
import { textGridLexer } from './textgrid-tokens.js';

/** A point starts and ends at the same time. */
export interface Label {
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** Where its text stands in the document. */
  readonly from: number;
  readonly to: number;
}

export interface Tier {
  readonly kind: 'interval' | 'point';
  readonly name: string;
  readonly labels: readonly Label[];
}

type Entry = { readonly line: number } & (
  | { readonly is: 'heading'; readonly size: number }
  | { readonly is: 'tier'; readonly type: string; readonly name: string; readonly size: number }
  | ({ readonly is: Tier['kind'] } & Label)
);
type Fail = (cause: string, line: number) => never;

const grammar = nearley.Grammar.fromCompiled(compiledGrammar as nearley.CompiledRules);
const TOKENS_A_PART = 300;

export function readTiers(text: string, file?: string): Tier[] {
  const fail: Fail = (cause, line) => {
    throw new InputError(cause, { file, place: `line ${line}` });
  };
  if (!/^\s*(File type\s*=\s*)?"ooTextFile[^"]*"\s*(Object class\s*=\s*)?"TextGrid"/.test(text)) {
    fail('not a Praat TextGrid', 1);
  }
  const tiers: (Tier & { labels: Label[]; size: number; line: number })[] = [];
  let heading = { size: 0, line: 1 };
  for (const entry of entriesOf(text.replace(/\r(?!\n)/g, '\n'), fail)) {
    const tier = tiers.at(-1);
    if (entry.is === 'heading') heading = entry;
    else if (entry.is === 'tier') {
      tiers.push({ ...entry, kind: entry.type === 'IntervalTier' ? 'interval' : 'point', labels: [] });
    } else if (tier?.kind === entry.is)
      tier.labels.push({
        start: entry.start,
        end: entry.end,
        text: entry.text,
        from: entry.from,
        to: entry.to,
      });
    else
      fail(
        tier?.kind === 'interval' ? 'an interval needs two times and a text' : 'a stray label',
        entry.line,
      );
  }
  for (const { name, labels, size, line } of tiers) {
    if (labels.length !== size)
      fail(`tier ${JSON.stringify(name)} declares ${size} labels but has ${labels.length}`, line);
  }
  if (tiers.length !== heading.size)
    fail(`it declares ${heading.size} tiers but has ${tiers.length}`, heading.line);
  return tiers.map(({ kind, name, labels }) => ({ kind, name, labels }));
}

function* entriesOf(text: string, fail: Fail): Generator<Entry> {
  let tokens: Token[] = [];
  for (const token of textGridLexer.reset(text)) {
    if (token.type === 'comment') continue;
    const followsLabel = tokens.at(-2)?.type === 'number' && tokens.at(-1)?.type === 'string';
    if (tokens.length >= TOKENS_A_PART && followsLabel && token.type === 'number') {
      yield* parsePart(tokens, fail);
      tokens = [];
    }
    tokens.push(token);
  }
  yield* parsePart(tokens, fail);
}

function parsePart(tokens: readonly Token[], fail: Fail): Entry[] {
  let position = 0;
  const lexer = { next: () => tokens[position++], reset: () => {}, save: () => ({}), formatError: () => '' };
  const parser = new nearley.Parser(grammar, { lexer });
  try {
    parser.feed('');
  } catch {
    // nearley's own message lists grammar rules.
    const { text, line } = tokens[position - 1];
    const found = JSON.stringify(text.split(/\r?\n/)[0].slice(0, 30));
    fail(`unexpected ${found}; a value is missing, or a quotation mark in a label is not doubled`, line);
  }
  return parser.results[0] ?? fail('the TextGrid is cut short', tokens[tokens.length - 1].line);
}
