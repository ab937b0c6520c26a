// Stretches made ready for the model: words numbered, times repaired, tokens cut.
import type { Frames } from '../audio/frames.js';
import type { Measurements } from '../audio/measure.js';
import { InputError } from '../input-error.js';
import { MAX_SENTENCE_TOKENS } from '../model/analysis.js';
import { speakerKeyOf } from '../documents/stretches.js';
import { type WordToken, tokenise } from '../tokenise/tokenise.js';
import type { Offsets, Stretch, Word } from '../documents/transcript.js';
import { JITTER_SECONDS, repairTimes, spreadTimes, type PlacedWord } from './times.js';

export interface InputStretch extends Stretch {
  readonly frames?: Frames;
  readonly measured?: Measurements;
  /** The next stretch is the rest of this one. */
  readonly continues?: boolean;
}

/** Who is speaking, and how they sound. */
export interface SpeakerTrack {
  readonly speaker: string | null;
  readonly channel?: number;
  readonly frames?: Frames;
  /** Their channel, in physical units. */
  readonly measured?: Measurements;
}

/** One speaker's words, in order. A token's `wordIndex` is its word's `index`. */
export interface TokenisedStretch {
  readonly track: SpeakerTrack;
  readonly words: readonly PlacedWord[];
  readonly tokens: readonly WordToken[];
  readonly continues: boolean;
  readonly endsTurn?: boolean;
}

export interface StretchOptions {
  readonly asIs: boolean;
  readonly english: boolean;
  readonly file?: string;
  readonly onBackwards: (word: Word) => void;
}

export const isBlank = ({ word }: Word): boolean => word.trim() === '';

const hasOwnStart = (word: PlacedWord): word is PlacedWord & { start: number } =>
  word.start !== null && !word.estimated;

const FRESH_CLOCK_SHARE = 0.2;

export class StretchTokeniser {
  private wordCount = 0;
  private sentenceCount = 0;
  private last: { speakerKey?: string; start?: number } = {};

  constructor(private readonly options: StretchOptions) {}

  /** Undefined for a stretch with nothing written in it. */
  make(stretch: InputStretch): TokenisedStretch | undefined {
    const { asIs, english, file } = this.options;
    const firstIndex = this.wordCount;
    this.wordCount += stretch.words.length;
    if (stretch.words.every(isBlank)) return undefined;
    const words = placeWords(stretch, firstIndex, this.options.onBackwards);
    words.forEach((word: { offsets?: Offsets }, position) => {
      const { offsets } = stretch.words[position];
      if (offsets) word.offsets = offsets;
    });
    if (!asIs) this.checkOrder(speakerKeyOf(stretch), words);
    const tokens = tokenise(words, { asIs, english, firstIndex });
    this.sentenceCount++;
    if (asIs && tokens.length > MAX_SENTENCE_TOKENS) {
      const cause = `${tokens.length} words are over the limit of ${MAX_SENTENCE_TOKENS}; without --as-is they are split into sentences`;
      throw new InputError(cause, { file, place: `sentence ${this.sentenceCount}` });
    }
    const { speaker = null, channel, frames, measured, continues = false, endsTurn } = stretch;
    return { track: { speaker, channel, frames, measured }, words, tokens, continues, endsTurn };
  }

  /** No sentence runs on over a step back, so it needs only the warning. A clock that starts afresh needs none. */
  private checkOrder(speakerKey: string, words: readonly PlacedWord[]): void {
    const first = words.find(hasOwnStart);
    const lastStart = speakerKey === this.last.speakerKey ? (this.last.start ?? 0) : 0;
    if (first && first.start < lastStart - JITTER_SECONDS && first.start > lastStart * FRESH_CLOCK_SHARE)
      this.options.onBackwards(first);
    this.last = { speakerKey, start: words.findLast(hasOwnStart)?.start };
  }
}

export function placeWords(
  { words, start, end }: Stretch,
  firstIndex: number,
  onBackwards?: (word: Word) => void,
): PlacedWord[] {
  const isCue = start != null && end != null && end >= start && words.every((word) => word.start == null);
  if (isCue)
    return spreadTimes(words, start, end).map((word, position) => ({
      word: word.word,
      index: firstIndex + position,
      start: word.start,
      end: word.end,
      estimated: true,
    }));
  // A time stamp with no end tells when the first word starts, and no more.
  if (start != null && end == null && words.every((word) => word.start == null))
    return words.map(({ word }, position) =>
      position === 0
        ? { word, index: firstIndex, start, end: null, estimated: true }
        : { word, index: firstIndex + position, start: null, end: null },
    );
  return repairTimes(words, onBackwards).map(({ word, start, end }, position) => ({
    word,
    index: firstIndex + position,
    start,
    end,
  }));
}
