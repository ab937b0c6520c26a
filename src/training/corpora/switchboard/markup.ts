// Switchboard's repair markup as words and the spans that it marks.
import nearley from 'nearley';
import compiledGrammar from '../../../generated/repair-markup.js';
import type { Span } from '../../../core/tree/tree.js';
import { isFilledPause } from '../../../core/tokenise/filled-pause.js';
import { isMarker } from '../discourse-markers.js';
import type { DisfluencySpans } from '../repairs.js';

type Item =
  | string
  | { readonly reparandum: readonly Item[]; readonly repair: readonly Item[] }
  | { readonly kind: string; readonly items: readonly Item[] };

export interface MarkedSentence {
  /** As written, with their punctuation. A mark that stands alone is a word here too. */
  readonly words: readonly string[];
  /** Over `words`. Empty where the brackets do not pair up. */
  readonly spans: DisfluencySpans;
}

const grammar = nearley.Grammar.fromCompiled(compiledGrammar as unknown as nearley.CompiledRules);

/** Annotators' comments, noises, overlap and doubt signs, and the dashes that link a turn to its continuation. */
const UNSPOKEN =
  /\*\[\[.*?\]\]|\*.*|<+[^<>]*>+|\{(?![ACDEF]\s)[^{}]*\}|\(\(|\)\)|[#@]|--|(?<!\S)-(?![^\s/])/g;

export const withoutUnspoken = (text: string): string => text.replace(UNSPOKEN, ' ');

/** `text` is one sentence, with nothing unspoken in it and no closing slash. */
export function readMarkup(text: string): MarkedSentence {
  const items = parse(text);
  if (!items) return { words: text.replace(/\{[ACDEF]\s|[[\]+{}]/g, ' ').match(/\S+/g) ?? [], spans: {} };

  const words: string[] = [];
  const spans = { reparanda: [] as Span[], repairs: [] as Span[], markers: [] as Span[] };
  const visit = (some: readonly Item[]): Span => {
    const start = words.length;
    for (const item of some) {
      if (typeof item === 'string') words.push(item);
      else if ('repair' in item) {
        spans.reparanda.push(visit(item.reparandum));
        spans.repairs.push(visit(item.repair));
      } else {
        const span = visit(item.items);
        if ('DEF'.includes(item.kind) && isMarker(bare(words.slice(span.start)))) spans.markers.push(span);
      }
    }
    return { start, end: words.length };
  };
  visit(items);
  return { words, spans };
}

const bare = (words: readonly string[]): string[] =>
  words.flatMap((word) => word.toLowerCase().match(/[a-z'-]+/g) ?? []).filter((word) => !isFilledPause(word));

function parse(text: string): Item[] | undefined {
  try {
    return new nearley.Parser(grammar).feed(text).results[0];
  } catch (error) {
    // nearley names the token that it could not take; anything else is not the markup's fault.
    if ('token' in (error as object)) return undefined;
    throw error;
  }
}
