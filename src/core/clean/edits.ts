// Cleaning a sentence gives a list of edits: first what is removed, then the marks and capitals that mend the gaps.
import type { Word } from '../documents/transcript.js';
import { type AnalyseOptions, type Analysed, mayMendCommas } from '../parse/analyse.js';
import type { Edit } from '../parse/sentence.js';
import type { Disfluency } from '../tokenise/token.js';
import type { WordToken } from '../tokenise/tokenise.js';
import type { Phrase, Span } from '../tree/tree.js';
import { callsForComma } from './commas.js';
import { punctuatedWords } from './punctuation.js';
import { type TextPart, applyRemovals } from './removals.js';
import { lettersOf } from '../documents/letters.js';

export interface IndexedWord extends Pick<Word, 'word' | 'offsets'> {
  readonly index: number;
}

/** All that mending needs to know of a sentence. */
export interface Mendable {
  readonly words: readonly IndexedWord[];
  readonly tokens: readonly Pick<WordToken, 'wordIndex' | 'leaf' | 'from' | 'to'>[];
  readonly opensWrittenSentence: boolean;
  readonly tree: Phrase | null;
  /** For each token, whether or not it is removed. */
  readonly disfluencies: readonly (Disfluency | null)[];
  readonly reparandumProbabilities: ArrayLike<number>;
}

/** A word that is this likely a reparandum, and yet stays, may be the first version of a correction. */
const DOUBTED = 0.15;

interface WordPart extends TextPart, Span {
  readonly wordPosition: number;
  /** Its characters in the word. */
  readonly characters: readonly [number, number];
}

export const isRemoval = (edit: Edit): edit is Edit & { kind: Disfluency } =>
  edit.kind !== 'mark' && edit.kind !== 'capital';

/** The text of each word after the edits: `''` for one that is removed. */
export function applyEdits(words: readonly IndexedWord[], edits: readonly Edit[]): string[] {
  if (edits.length === 0) return words.map(({ word }) => word.trim());
  const edited = new Map(edits.map(({ index, after }) => [index, after]));
  return words.map(({ word, index }) => edited.get(index) ?? word.trim());
}

function withFirstLetterOf(model: string, text: string): string {
  const letter = /\p{L}/u.exec(model)?.[0] ?? '';
  return text.replace(/\p{L}/u, (own) => (own.toLowerCase() === letter.toLowerCase() ? letter : own));
}

/** The edits that change a word's capital, its marks, or both. */
export function respell(
  { index, offsets }: IndexedWord,
  before: string,
  after: string,
  mends = false,
): Edit[] {
  const start = after.slice(0, before.length);
  const middle = before.toLowerCase() === start.toLowerCase() ? start : withFirstLetterOf(after, before);
  const edits: Edit[] = [];
  const add = (kind: Edit['kind'], before: string, after: string): void => {
    const edit = offsets ? { kind, index, offsets, before, after } : { kind, index, before, after };
    edits.push(mends ? { ...edit, mends } : edit);
  };
  if (before !== middle) add('capital', before, middle);
  if (middle !== after) add('mark', middle, after);
  return edits;
}

/** The edits that the model's labels and the user's options call for. */
export function editsOf(analysed: Analysed, options: AnalyseOptions): Edit[] {
  const { segment, analysis, spelling } = analysed;
  if (!spelling) return removalEdits(analysed, options);
  // The whole sentence is punctuated first, so that a word which the user puts back has its marks.
  const words = punctuatedWords(segment, spelling);
  const added: Edit[] = [];
  segment.words.forEach((word, position) => {
    if (word !== words[position]) added.push(...respell(word, word.word.trim(), words[position].word.trim()));
  });
  // Some formats have no tree at hand, and all must give the same text.
  const tree = mayMendCommas(segment, options) ? analysis.tree : null;
  return added.concat(
    removalEdits({ ...analysed, segment: { ...segment, words }, analysis: { ...analysis, tree } }, options),
  );
}

function removalEdits({ segment, analysis, disfluencies }: Analysed, options: AnalyseOptions): Edit[] {
  const { only, removeMarkers = false, keep = [] } = options;
  const repairs = only !== 'fillers';
  const goes = {
    reparandum: repairs,
    editingTerm: repairs,
    filler: only !== 'repairs',
    marker: removeMarkers,
  };
  if (options.verbatim || !disfluencies.some((kind) => kind && goes[kind])) return [];
  const kept = keptWords(segment.words, keep);
  let isRepairKept = false;
  const removals = disfluencies.map((kind, position) => {
    // "No wait" stays with the words that it takes back.
    const isKept = kept.has(segment.tokens[position].wordIndex) || (kind === 'editingTerm' && isRepairKept);
    if (kind === 'reparandum') isRepairKept = isKept;
    return kind && goes[kind] && !isKept ? kind : null;
  });
  return removeTokens(
    {
      words: segment.words,
      tokens: segment.tokens,
      opensWrittenSentence: segment.opensWrittenSentence,
      tree: analysis.tree,
      disfluencies,
      reparandumProbabilities: analysis.probabilities.reparandum,
    },
    removals,
  );
}

/** The indexes of the words that spell one of the phrases, whatever their case and marks. */
function keptWords(words: readonly IndexedWord[], phrases: readonly string[]): Set<number> {
  const kept = new Set<number>();
  if (phrases.length === 0) return kept;
  const spoken = words
    .map(({ word, index }) => ({ letters: lettersOf(word), index }))
    .filter(({ letters }) => letters);
  for (const phrase of phrases) {
    const wanted = phrase.split(/\s+/).map(lettersOf).filter(Boolean);
    spoken.forEach((_, first) => {
      if (wanted.every((letters, position) => spoken[first + position]?.letters === letters))
        for (const { index } of spoken.slice(first, first + wanted.length)) kept.add(index);
    });
  }
  return kept;
}

/** `removals` says why each token goes, or is null where it stays. */
export function removeTokens(sentence: Mendable, removals: readonly (Disfluency | null)[]): Edit[] {
  const { words, tokens, tree, disfluencies, reparandumProbabilities, opensWrittenSentence } = sentence;
  const parts = partsOf(sentence, removals);
  const keepsComma = (before: number, after: number): boolean => {
    const [left, right] = [parts[before].end - 1, parts[after].start];
    if (!tree || left < 0 || right >= tokens.length) return true;
    return (
      disfluencies[left] === 'marker' ||
      reparandumProbabilities[left] >= DOUBTED ||
      callsForComma(tree, left, right)
    );
  };
  const texts = applyRemovals(parts, { opensWrittenSentence, keepsComma });
  const removed: Edit[] = [];
  const mended: Edit[] = [];
  for (let first = 0, end = 1; first < parts.length; first = end++) {
    while (parts[end]?.wordPosition === parts[first].wordPosition) end++;
    if (end === first + 1 && texts[first] === parts[first].text) continue;
    const word = words[parts[first].wordPosition];
    const own = removeParts(word, parts.slice(first, end));
    removed.push(...own);
    mended.push(
      ...respell(word, own.at(-1)?.after ?? word.word.trim(), texts.slice(first, end).join('').trim(), true),
    );
  }
  return removed.concat(mended);
}

function removeParts({ word, index, offsets }: IndexedWord, parts: readonly WordPart[]): Edit[] {
  const place = { index, ...(offsets && { offsets }) };
  const kind = parts[parts.length - 1].removed;
  let before = word.trim();
  if (kind && parts.every(({ removed }) => removed)) return [{ kind, ...place, before, after: '' }];
  return parts.flatMap(({ removed, characters }, position) => {
    if (!removed) return [];
    const after = parts
      .map((part, other) => (part.removed && other <= position ? '' : part.text))
      .join('')
      .trim();
    const edit = { kind: removed, ...place, before, after, part: characters };
    before = after;
    return edit;
  });
}

/** For each word, the positions of its tokens. */
export function tokenSpans({ words, tokens }: Pick<Mendable, 'words' | 'tokens'>): Span[] {
  let end = 0;
  return words.map(({ index }) => {
    const start = end;
    while (end < tokens.length && tokens[end].wordIndex === index) end++;
    return { start, end };
  });
}

/** A word can lose a stutter (`b-b-but`) or what stands before a dash, but never a clitic alone. */
function partsOf(sentence: Mendable, removals: readonly (Disfluency | null)[]): WordPart[] {
  const { words, tokens } = sentence;
  const parts: WordPart[] = [];
  tokenSpans(sentence).forEach((span, wordPosition) => {
    const { word } = words[wordPosition];
    if (span.start === span.end && word.trim() !== '') {
      // Bare punctuation shares the fate of the word before it; a noise mark stays.
      const removed =
        /^[\p{P}\s]+$/u.test(word) && !/[[\](*]/.test(word) ? (parts.at(-1)?.removed ?? null) : null;
      parts.push({ text: word.trim(), removed, wordPosition, characters: [0, word.length], ...span });
    }
    for (let start = span.start, end = start + 1; end <= span.end; end++) {
      const isLast = end === span.end;
      if (!isLast && tokens[end].from === tokens[end - 1].to && !tokens[end - 1].leaf.endsWith('-')) continue;
      const characters = [
        start === span.start ? 0 : tokens[start].from,
        isLast ? word.length : tokens[end].from,
      ] as const;
      const text = word.slice(...characters);
      const removed = removals.slice(start, end).includes(null) ? null : removals[start];
      parts.push({
        text: isLast ? text.trim() : text.trimStart(),
        removed,
        wordPosition,
        characters,
        start,
        end,
      });
      start = end;
    }
  });
  return parts;
}
