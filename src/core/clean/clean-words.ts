// What is left of each word of a sentence in the clean text.
import type { Disfluency } from '../tokenise/token.js';
import type { Span } from '../tree/tree.js';
import type { AnalyseOptions, Analysed } from '../parse/analyse.js';
import { callsForComma } from './commas.js';
import type { Segment } from '../segment/splitter.js';
import { type TextPart, applyRemovals } from './removals.js';

/** For each word, the positions of its tokens. */
export function tokenSpans({ words, tokens }: Segment): Span[] {
  let end = 0;
  return words.map(({ index }) => {
    const start = end;
    while (end < tokens.length && tokens[end].wordIndex === index) end++;
    return { start, end };
  });
}

interface WordPart extends TextPart, Span {
  readonly wordPosition: number;
}

/** A word can lose a stutter (`b-b-but`) or what stands before a dash, but never a clitic alone. */
function piecesOf(segment: Segment, removals: readonly (Disfluency | null)[]): WordPart[] {
  const { words, tokens } = segment;
  const pieces: WordPart[] = [];
  tokenSpans(segment).forEach((span, wordPosition) => {
    const { word } = words[wordPosition];
    if (span.start === span.end && word.trim() !== '') {
      // Bare punctuation shares the fate of the word before it; a noise mark stays.
      const removed =
        /^[\p{P}\s]+$/u.test(word) && !/[[\](*]/.test(word) ? (pieces.at(-1)?.removed ?? null) : null;
      pieces.push({ text: word.trim(), removed, wordPosition, ...span });
    }
    for (let start = span.start, end = start + 1; end <= span.end; end++) {
      const isLast = end === span.end;
      if (!isLast && tokens[end].from === tokens[end - 1].to && !tokens[end - 1].leaf.endsWith('-')) continue;
      const text = word.slice(
        start === span.start ? 0 : tokens[start].from,
        isLast ? undefined : tokens[end].from,
      );
      const removed = removals.slice(start, end).includes(null) ? null : removals[start];
      pieces.push({ text: isLast ? text.trim() : text.trimStart(), removed, wordPosition, start, end });
      start = end;
    }
  });
  return pieces;
}

export function cleanWords(
  { segment, analysis, disfluencies }: Analysed,
  { removeMarkers }: AnalyseOptions,
): string[] {
  const removals = disfluencies.map((kind) => (kind === 'marker' && !removeMarkers ? null : kind));
  if (!removals.some(Boolean)) return segment.words.map(({ word }) => word.trim());
  const pieces = piecesOf(segment, removals);
  const keepsComma = (before: number, after: number): boolean => {
    const [left, right] = [pieces[before].end - 1, pieces[after].start];
    if (!analysis.tree || left < 0 || right >= segment.tokens.length) return true;
    return disfluencies[left] === 'marker' || callsForComma(analysis.tree, left, right);
  };
  const texts = applyRemovals(pieces, { opensWrittenSentence: segment.opensWrittenSentence, keepsComma });
  const cleaned = segment.words.map(() => '');
  pieces.forEach(({ wordPosition }, position) => (cleaned[wordPosition] += texts[position]));
  return cleaned.map((text) => text.trim());
}
