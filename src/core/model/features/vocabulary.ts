import type { WordType } from './cue.js';
import { spellingOf } from './spelling.js';

export const UNKNOWN_WORD = 0;

export interface VocabularyData {
  /** The first stands for every word that is not listed. */
  readonly words: readonly string[];
  /** Each word's usual duration. For the first, the usual duration of a letter. */
  readonly milliseconds: readonly number[];
}

// Endless input brings endless new spellings, and memory must stay flat.
const MOST_CACHED_TYPES = 50_000;

/** So many searches of the list take less time than indexing it, which a first sentence should not wait for. */
const TYPES_BEFORE_INDEXING = 60;

export class Vocabulary {
  private ids?: Map<string, number>;
  private readonly types = new Map<string, WordType>();

  constructor(private readonly data: VocabularyData) {}

  private idOf(text: string): number {
    const { words } = this.data;
    if (!this.ids && this.types.size < TYPES_BEFORE_INDEXING)
      return Math.max(UNKNOWN_WORD, words.indexOf(text));
    this.ids ??= new Map(words.map((word, id) => [word, id]));
    return this.ids.get(text) ?? UNKNOWN_WORD;
  }

  typeOf(written: string): WordType {
    const cached = this.types.get(written);
    if (cached) return cached;
    const writtenId = this.idOf(written);
    // Some systems save an accent apart from its letter.
    const text = writtenId === UNKNOWN_WORD ? written.normalize() : written;
    const id = text === written ? writtenId : this.idOf(text);
    const milliseconds = this.data.milliseconds[id] * (id === UNKNOWN_WORD ? text.length : 1);
    const { affixes, hash, stem, isFragment, hasDigit } = spellingOf(text);
    const type = { id, usualSeconds: milliseconds / 1000, affixes, hash, stem, isFragment, hasDigit };
    if (this.types.size >= MOST_CACHED_TYPES) this.types.clear();
    this.types.set(written, type);
    return type;
  }
}
