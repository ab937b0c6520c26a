import type { Example } from './example.js';

export interface ImportOptions {
  /** The folder that holds the corpus. */
  readonly source: string;
  /** The folder for the examples, which may lie inside it. */
  readonly out: string;
  /** Whether the manifest has a split for this conversation. Importers need not read the others. */
  readonly wanted: (conversation: string) => boolean;
  /** A folder of word times, where they come apart from the corpus. */
  readonly times?: string;
  /** A folder of recordings. */
  readonly audio?: string;
  readonly language?: string;
  readonly warn: (message: string) => void;
}

/** Yields a conversation at a time, so that a corpus with frames need not fit in memory. */
export type Importer = (options: ImportOptions) => AsyncIterable<readonly Example[]>;

type Unnamed = Omit<Example, 'id' | 'conversation'>;

/** A conversation's sentences with their ids, less any in which nothing was spoken. */
export function numbered(conversation: string, sentences: readonly Unnamed[]): Example[] {
  return sentences
    .filter(({ tokens }) => tokens.length > 0)
    .map((sentence, index) => ({
      ...sentence,
      id: `${conversation}_${String(index + 1).padStart(4, '0')}`,
      conversation,
    }));
}
