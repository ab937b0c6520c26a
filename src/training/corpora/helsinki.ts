// The Helsinki Prosody Corpus: a `<file>` line opens each recording, and then comes a word or mark a line.
import { InputError } from '../../core/input-error.js';
import { linesOf } from './source-files.js';

/** Classes are 0, 1 or 2, and null for marks and for the few words that could not be aligned. */
export interface HelsinkiWord {
  readonly word: string;
  readonly prominence: number | null;
  readonly boundary: number | null;
}

/** About a sentence. */
export interface HelsinkiRecording {
  readonly reader: string;
  readonly chapter: string;
  readonly words: readonly HelsinkiWord[];
}

export async function readHelsinki(file: string): Promise<HelsinkiRecording[]> {
  const recordings: (HelsinkiRecording & { words: HelsinkiWord[] })[] = [];
  for await (const { text, line } of linesOf(file)) {
    const fault = (message: string): InputError => new InputError(message, { file, place: `line ${line}` });
    const classOf = (cell = ''): number | null => {
      if (cell === 'NA') return null;
      if (/^[012]$/.test(cell)) return Number(cell);
      throw fault(`expected a word and two classes (0, 1, 2 or NA) between tabs, but found "${cell}"`);
    };
    const [word, ...cells] = text.split('\t').map((cell) => cell.trim());
    const last = recordings.at(-1);
    if (word === '<file>') {
      const [reader, chapter] = (cells[0] ?? '').split('_');
      recordings.push({ reader, chapter, words: [] });
    } else if (last) last.words.push({ word, prominence: classOf(cells[0]), boundary: classOf(cells[1]) });
    else throw fault('expected a <file> line before the first word');
  }
  return recordings;
}
