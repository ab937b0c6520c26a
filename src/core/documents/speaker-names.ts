// People who type a transcript do not always spell a speaker's name the same way.
import type { TimedText } from './stretches.js';

const keyOf = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s|[.:]$/g, '');

const MAX_REMEMBERED_NAMES = 1000;

/** For a stream, which cannot wait to count them, each name takes the first of its spellings. */
export function firstSpellings(): (name: string) => string {
  const first = new Map<string, string>();
  return (name) => {
    const key = keyOf(name);
    if (first.size >= MAX_REMEMBERED_NAMES) first.clear();
    if (!first.has(key)) first.set(key, name.replace(/\s+/g, ' '));
    return first.get(key) ?? name;
  };
}

/** Names that differ only in case, spaces or a closing mark all take the commonest of their spellings. */
export function withOneNameEach<Spoken extends Pick<TimedText, 'speaker'>>(
  pieces: readonly Spoken[],
): Spoken[] {
  const counts = new Map<string, number>();
  for (const { speaker } of pieces) if (speaker) counts.set(speaker, (counts.get(speaker) ?? 0) + 1);
  const commonest = new Map<string, string>();
  const spellings = new Map<TimedText['speaker'], string>();
  for (const [name] of [...counts].sort((a, b) => b[1] - a[1])) {
    const key = keyOf(name);
    if (commonest.has(key)) spellings.set(name, commonest.get(key) as string);
    else commonest.set(key, name);
  }
  return pieces.map((piece) =>
    spellings.has(piece.speaker) ? { ...piece, speaker: spellings.get(piece.speaker) } : piece,
  );
}
