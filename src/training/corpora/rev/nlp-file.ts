// Rev's .nlp files: a word a row, between bars.
import { z } from 'zod';
import type { Word } from '../../../core/documents/transcript.js';
import { readTable } from '../source-files.js';

const seconds = z.string().transform((text) => (text === '' ? null : Number(text)));

// Only the alignments have times.
const rowSchema = z.object({
  token: z.string(),
  speaker: z.string(),
  ts: seconds,
  endts: seconds,
  punctuation: z.string(),
});

export interface Turn {
  readonly speaker: string;
  readonly words: Word[];
}

export async function readTurns(file: string): Promise<Turn[]> {
  const turns: Turn[] = [];
  const rows = await readTable(file, rowSchema, { delimiter: '|', quote: false, relax_column_count: true });
  for (const { row } of rows) {
    if (turns.at(-1)?.speaker !== row.speaker) turns.push({ speaker: row.speaker, words: [] });
    const { words } = turns[turns.length - 1];
    const last = words.at(-1);
    // <inaudible> and <laugh> are not speech, but a sentence may end with them.
    if (!/^<.*>$/.test(row.token))
      words.push({ word: row.token + row.punctuation, start: row.ts, end: row.endts });
    else if (last && /[.?]/.test(row.punctuation))
      words[words.length - 1] = { ...last, word: last.word.replace(/[,.?…]+$/, '') + row.punctuation };
  }
  return turns;
}
