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

export class Vocabulary {
  private readonly ids = new Map<string, number>();
  private readonly types = new Map<string, WordType>();

  constructor(private readonly data: VocabularyData) {
    data.words.forEach((word, id) => this.ids.set(word, id));
  }

  typeOf(written: string): WordType {
    const cached = this.types.get(written);
    if (cached) return cached;
    // Some systems save an accent apart from its letter.
    const text = this.ids.has(written) ? written : written.normalize();
    const id = this.ids.get(text) ?? UNKNOWN_WORD;
    const milliseconds = this.data.milliseconds[id] * (id === UNKNOWN_WORD ? text.length : 1);
    const { affixes, hash, stem, isFragment, hasDigit } = spellingOf(text);
    const type = { id, usualSeconds: milliseconds / 1000, affixes, hash, stem, isFragment, hasDigit };
    if (this.types.size >= MOST_CACHED_TYPES) this.types.clear();
    this.types.set(written, type);
    return type;
  }
}
