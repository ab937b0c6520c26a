// Stretches made ready for the model: words numbered, times repaired, tokens cut.
import type { Frames } from '../audio/frames.js';
import { InputError } from '../input-error.js';
import { MAX_SENTENCE_TOKENS } from '../model/analysis.js';
import { type WordToken, tokenise } from '../transcript/tokenise.js';
import type { Stretch, Word } from '../transcript/transcript.js';
import type { PlacedWord } from './sentence.js';
import { repairTimes, spreadTimes } from './times.js';

export interface InputStretch extends Stretch {
  readonly frames?: Frames;
  /** The next stretch is the rest of this one. */
  readonly continues?: boolean;
}

/** Who is speaking, and how they sound. */
export interface Voice {
  readonly speaker: string | null;
  readonly channel?: number;
  readonly frames?: Frames;
}

/** One speaker's words, in order. A token's `wordIndex` is its word's `index`. */
export interface Passage {
  readonly voice: Voice;
  readonly words: readonly PlacedWord[];
  readonly tokens: readonly WordToken[];
  readonly continues: boolean;
}

export interface PassageOptions {
  readonly asIs: boolean;
  readonly english: boolean;
  readonly file?: string;
  readonly onBackwards: (word: Word) => void;
}

export const isBlank = ({ word }: Word): boolean => word.trim() === '';

export class PassageMaker {
  private wordCount = 0;
  private sentenceCount = 0;

  constructor(private readonly options: PassageOptions) {}

  /** A stretch with nothing written in it gives no passage. */
  make(stretch: InputStretch): Passage | undefined {
    const { asIs, english, file } = this.options;
    const firstIndex = this.wordCount;
    this.wordCount += stretch.words.length;
    if (stretch.words.every(isBlank)) return undefined;
    const words = this.place(stretch, firstIndex);
    const tokens = tokenise(words, { asIs, english, firstIndex });
    this.sentenceCount++;
    if (asIs && tokens.length > MAX_SENTENCE_TOKENS) {
      const cause = `${tokens.length} words are over the limit of ${MAX_SENTENCE_TOKENS}; without --as-is they are split into sentences`;
      throw new InputError(cause, { file, place: `sentence ${this.sentenceCount}` });
    }
    const { speaker = null, channel, frames, continues = false } = stretch;
    return { voice: { speaker, channel, frames }, words, tokens, continues };
  }

  private place({ words, start, end }: Stretch, firstIndex: number): PlacedWord[] {
    const isCue = start != null && end != null && end >= start && words.every((word) => word.start == null);
    if (isCue)
      return spreadTimes(words, start, end).map((word, position) => ({
        word: word.word,
        index: firstIndex + position,
        start: word.start,
        end: word.end,
        estimated: true,
      }));
    return repairTimes(words, this.options.onBackwards).map(({ word, start, end }, position) => ({
      word,
      index: firstIndex + position,
      start,
      end,
    }));
  }
}
