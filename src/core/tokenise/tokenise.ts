// The user's words to treebank leaves, each tied to its word.
import type { Token } from './token.js';
import { ELIDED } from './english.js';
import { type Piece, cutWord, fold, isDash, punctuationOf, wholeWord } from './word.js';
import type { Word } from '../documents/transcript.js';

export interface WordToken extends Token {
  /** The leaf as the tree shows it, where `text` is as the model knows it: `gon` for `going`, `umm` for `um`. */
  readonly leaf: string;
  readonly wordIndex: number;
  /** The token's place in the word's spelling. */
  readonly from: number;
  readonly to: number;
}

export interface TokeniseOptions {
  /** Each word that is not blank is exactly one leaf. */
  readonly asIs?: boolean;
  /** Whether English clitics and spellings apply. The default is true. */
  readonly english?: boolean;
  /** The `wordIndex` of the first word. */
  readonly firstIndex?: number;
}

/** A noise mark, such as `[door slams]`, is at most this many words. */
export const MAX_NOISE_WORDS = 6;

const CLOSES_QUOTE = /['’]\P{L}{0,4}$/u;

interface Shape {
  readonly pieces: readonly Piece[];
  readonly totalWeight: number;
  /** Whether the word may open a noise mark or a quotation, or close a quotation. */
  readonly needsContext: boolean;
}

type Draft = { -readonly [Key in keyof WordToken]: WordToken[Key] };

// A few thousand spellings make up nearly all speech, so each is cut once.
const MAX_CACHED_SHAPES = 50_000;
const caches = [0, 1, 2, 3].map(() => new Map<string, Shape>());

function shapeOf(written: string, asIs: boolean, english: boolean): Shape {
  const cache = caches[Number(asIs) * 2 + Number(english)];
  let shape = cache.get(written);
  if (!shape) {
    const pieces = asIs ? wholeWord(written, english) : cutWord(written, { english, inQuotes: false });
    const needsContext = !asIs && (/^\s*[-[<{(*'‘]/.test(written) || CLOSES_QUOTE.test(written));
    shape = { pieces, totalWeight: totalOf(pieces), needsContext };
    if (cache.size >= MAX_CACHED_SHAPES) cache.clear();
    cache.set(written, shape);
  }
  return shape;
}

function totalOf(pieces: readonly Piece[]): number {
  return pieces.reduce((sum, piece) => sum + piece.weight, 0);
}

const NOISE =
  /^-?(\[[^[\]+]*\]|<[^<>]*>|\{[^{}]*\}|\*[\p{L} ]+\*|\(\p{L}\p{Ll}*\)|\(.*\b(laugh|cough|sigh|music|applau|inaudible|noise|speak)[^()]*\))\P{L}{0,3}$/u;

/** How many words from `first` on make up a noise mark; 0 if none starts there. */
function noiseLength(words: readonly Word[], first: number): number {
  let text = '';
  for (let count = 1; count <= MAX_NOISE_WORDS && first + count <= words.length; count++) {
    text = `${text} ${words[first + count - 1].word.trim()}`.trim();
    if (text.length > 100) break;
    if (NOISE.test(text) || (count === 1 && /^\(.* .*\)$/.test(text))) return count;
  }
  return 0;
}

/** Whether a single quotation mark opened shortly before, so that `kids'` closes it and is no possessive. */
function isInQuotes(words: readonly Word[], index: number): boolean {
  for (const { word } of words.slice(Math.max(0, index - MAX_NOISE_WORDS), index).reverse()) {
    if (CLOSES_QUOTE.test(word)) return false;
    if (/^\s*['‘]\p{L}/u.test(word) && !ELIDED.test(fold(word.trim()))) return true;
  }
  return false;
}

/** Whether a word gives the same tokens wherever it stands, and leaves its neighbours' alone. */
export function standsAlone({ word }: Word): boolean {
  const { pieces, needsContext } = shapeOf(word, false, true);
  return pieces.length > 0 && !needsContext;
}

/**
 * Noise marks, bare punctuation and blank words give no token. The tokens of one word share its time by their length.
 * A word's tokens depend on no more than `MAX_NOISE_WORDS` words on each side of it.
 */
export function tokenise(words: readonly Word[], options: TokeniseOptions = {}): WordToken[] {
  const { asIs = false, english = true, firstIndex = 0 } = options;
  const tokens: Draft[] = [];
  for (let index = 0; index < words.length; index++) {
    const written = words[index].word;
    const shape = shapeOf(written, asIs, english);
    let { pieces, totalWeight } = shape;
    if (shape.needsContext) {
      const noise = noiseLength(words, index);
      if (noise > 0) {
        index += noise - 1;
        continue;
      }
      if (isInQuotes(words, index)) pieces = cutWord(written, { english, inQuotes: true });
      else if (written === "'" && words[index - 1]?.word.endsWith('s')) pieces = wholeWord(written, english);
      totalWeight = totalOf(pieces);
    }
    if (pieces.length > 0) addTokens(tokens, words[index], firstIndex + index, pieces, totalWeight);
    else if (tokens.length > 0) {
      const last = tokens[tokens.length - 1];
      last.punctuation ||= punctuationOf(written.trim());
      last.dashed ||= isDash(written.trim());
    }
  }
  return tokens;
}

function addTokens(
  tokens: Draft[],
  word: Word,
  wordIndex: number,
  pieces: readonly Piece[],
  totalWeight: number,
): void {
  const wordStart = word.start ?? null;
  const wordEnd = word.end ?? null;
  let start = wordStart;
  let weightDone = 0;
  for (const { text, leaf, from, to, capitalised, inCapitals, punctuation, dashed, weight } of pieces) {
    weightDone += weight;
    const end = weightDone < totalWeight ? timeWithin(wordStart, wordEnd, weightDone / totalWeight) : wordEnd;
    tokens.push({
      text,
      start,
      end,
      punctuation,
      capitalised,
      inCapitals,
      dashed,
      otherWordsNext: null,
      leaf,
      wordIndex,
      from,
      to,
    });
    start = end;
  }
}

/** To the millisecond, but never outside the word. */
function timeWithin(start: number | null, end: number | null, share: number): number | null {
  if (start === null || end === null) return null;
  return Math.min(end, Math.max(start, Math.round((start + (end - start) * share) * 1000) / 1000));
}
