// Calls as a live recogniser would give them: one word at a time, each when it has been said.
import type { Word } from '../../src/core/documents/transcript.js';
import type { Turn } from '../../src/training/corpora/whole-calls.js';

export interface HeardWord {
  readonly speaker: string | null;
  readonly words: readonly [Word];
}

/** Each speaker's words keep their order, and a word with no time follows the one before it. */
export function wordByWord(turns: readonly Turn[]): HeardWord[] {
  const clocks = new Map<string | null, number>();
  const heard = turns.flatMap(({ speaker, words }) =>
    words.map((word) => {
      const seconds = Math.max(clocks.get(speaker) ?? 0, word.end ?? 0);
      clocks.set(speaker, seconds);
      return { seconds, addition: { speaker, words: [word] as const } };
    }),
  );
  return heard.sort((a, b) => a.seconds - b.seconds).map(({ addition }) => addition);
}
