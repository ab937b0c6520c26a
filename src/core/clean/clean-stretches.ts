// Puts cleaned words back into the lines, turns or cues that they came from.
import { isLineFormat } from '../documents/lines.js';
import type { Stretch, Transcript } from '../documents/transcript.js';
import type { AnalyseOptions, Analysed } from '../parse/analyse.js';
import { cleanWords } from './clean-words.js';
import { applyRemovals } from './removals.js';
import { isBlank } from '../segment/tokenised-stretch.js';

/** All that clean text needs of a sentence. */
export interface CleanSentence {
  readonly indexes: readonly number[];
  readonly texts: readonly string[];
}

export interface CleanStretch {
  readonly stretch: Stretch;
  /** For each word: `''` if it is removed. */
  readonly texts: readonly string[];
  /** The positions of the words that end a sentence. */
  readonly sentenceEnds: ReadonlySet<number>;
  /** The format that the stretch was read from. */
  readonly format: string;
}

interface OpenStretch extends CleanStretch {
  readonly firstIndex: number;
  readonly texts: string[];
  readonly sentenceEnds: Set<number>;
  /** The positions of the words of sentences that were removed whole. */
  readonly emptied: Set<number>;
  missing: number;
}

export function cleanSentence(analysed: Analysed, options: AnalyseOptions): CleanSentence {
  return { indexes: analysed.segment.words.map(({ index }) => index), texts: cleanWords(analysed, options) };
}

export class CleanStretches {
  private open: OpenStretch[] = [];
  private delivered = 0;
  private wordCount = 0;

  expect({ stretches, format = 'text' }: Transcript): void {
    this.open = this.open.slice(this.delivered);
    this.delivered = 0;
    for (const stretch of stretches) {
      const texts = stretch.words.map(() => '');
      const missing = stretch.words.filter((word) => !isBlank(word)).length;
      this.open.push({
        stretch,
        format,
        firstIndex: this.wordCount,
        texts,
        sentenceEnds: new Set(),
        emptied: new Set(),
        missing,
      });
      this.wordCount += texts.length;
    }
  }

  /** Takes sentences in the order of their first words, and returns the stretches that are now complete. */
  add(sentences: readonly CleanSentence[]): CleanStretch[] {
    let first = this.delivered;
    for (const { indexes, texts } of sentences) {
      const isEmptied = !texts.some(Boolean);
      first = this.find(indexes[0], first);
      let at = first;
      indexes.forEach((index, position) => {
        const open = this.open[(at = this.find(index, at))];
        const place = index - open.firstIndex;
        if (position === indexes.length - 1) open.sentenceEnds.add(place);
        if (isBlank(open.stretch.words[place])) return;
        open.texts[place] = texts[position];
        if (isEmptied) open.emptied.add(place);
        open.missing--;
      });
    }
    const complete: CleanStretch[] = [];
    while (this.open.at(this.delivered)?.missing === 0)
      complete.push(mendAcrossSentences(this.open[this.delivered++]));
    return complete;
  }

  private find(index: number, from: number): number {
    let at = from;
    while (index >= this.open[at].firstIndex + this.open[at].texts.length) at++;
    return at;
  }
}

/** "Uh, | we left" may be two sentences to the model, and the first then leaves its capital to the second. */
function mendAcrossSentences(open: OpenStretch): CleanStretch {
  const { stretch, texts, emptied } = open;
  if (emptied.size === 0) return open;
  const places = [...texts.keys()].filter((place) => texts[place] !== '' || emptied.has(place));
  const pieces = places.map((place) =>
    emptied.has(place)
      ? { text: stretch.words[place].word.trim(), removed: 'filler' as const }
      : { text: texts[place], removed: null },
  );
  const mended = applyRemovals(pieces, { opensWrittenSentence: true, keepsComma: () => true });
  places.forEach((place, position) => (texts[place] = mended[position]));
  return open;
}

/** The stretch's clean text, with the user's own spacing where the format keeps it. */
export function cleanLine({ stretch: { text, words }, texts }: CleanStretch): string {
  if (text === undefined) return texts.filter(Boolean).join(' ');
  let line = '';
  let reached = 0;
  // The space before a gap stands for the whole gap, unless a line break falls inside it.
  let space: string | undefined;
  words.forEach(({ word }, position) => {
    const start = text.indexOf(word, reached);
    const before = text.slice(reached, start);
    reached = start + word.length;
    if (space === undefined || (line !== '' && before.includes('\n'))) space = before;
    if (texts[position] === '') return;
    line += space + texts[position];
    space = undefined;
  });
  return line === '' && words.length > 0 ? '' : line + text.slice(reached);
}

/** Each run of white space that holds a line break becomes `joint`. */
export function replaceLineBreaks(text: string, joint: string): string {
  if (!/[\r\n]/.test(text)) return text;
  return text.replace(/\s+/g, (space) => (/[\r\n]/.test(space) ? joint : space));
}

/** A line for each stretch. One that is left empty keeps its line only if it was a line of the input. */
export function cleanLines(stretches: readonly CleanStretch[]): string[] {
  return stretches.flatMap((stretch) => {
    const line = replaceLineBreaks(cleanLine(stretch), ' ');
    return line !== '' || isLineFormat(stretch.format) ? [line] : [];
  });
}
