// Finds a table's delimiter and columns from its first lines.
import { parseTime } from '../fields.js';

/** The names of each column, best first, in lower case and without spaces, marks or units. */
const COLUMN_NAMES = {
  text: [
    'word',
    'token',
    'text',
    'words',
    'transcript',
    'transcription',
    'utterance',
    'sentence',
    'content',
    'label',
  ],
  start: [
    'start',
    'starttime',
    'begin',
    'begintime',
    'ts',
    'onset',
    'from',
    'tmin',
    'xmin',
    'time',
    'timestamp',
  ],
  end: ['end', 'endtime', 'stop', 'endts', 'offset', 'to', 'tmax', 'xmax'],
  duration: ['duration', 'dur'],
  speaker: ['speaker', 'speakerid', 'speakerlabel', 'speakername', 'spk', 'participant'],
  channel: ['channel'],
  punctuation: ['punctuation'],
  language: ['language', 'lang'],
  unused: ['id', 'index', 'confidence', 'conf', 'score', 'probability', 'file', 'filename', 'path'],
};
/** Positions in a row. `text` is -1 where a header names times but no words. */
export type Columns = { readonly text: number } & { readonly [Name in keyof typeof COLUMN_NAMES]?: number };

export interface Layout {
  readonly delimiter: string;
  readonly columns: Columns;
  /** The line that names the columns, if one does. Whatever stands above it is a title. */
  readonly header?: string;
}

const DELIMITERS = ['\t', ';', '|', ','];

export function findLayout(head: readonly string[]): Layout | undefined {
  for (const header of head) {
    for (const delimiter of DELIMITERS) {
      const columns = namedColumns(cellsOf(header, delimiter));
      if (columns && !isProse(header, head, delimiter)) return { delimiter, columns, header };
    }
  }
  for (const delimiter of DELIMITERS) {
    const columns = unnamedColumns(head, delimiter);
    if (columns) return { delimiter, columns };
  }
  return undefined;
}

export const isHeader = (line: string): boolean =>
  DELIMITERS.some((delimiter) => namedColumns(cellsOf(line, delimiter)));

function namedColumns(cells: readonly string[]): Columns | undefined {
  const names = cells.map((cell) =>
    cell
      .toLowerCase()
      .replace(/[^a-z]/g, '')
      .replace(/(?<=start|begin|end|time|duration|set)(in)?(m?s|m?secs?|(milli)?seconds)$/, ''),
  );
  const found = Object.entries(COLUMN_NAMES).flatMap(([column, aliases]) => {
    const alias = aliases.find((name) => names.includes(name));
    return alias ? [[column, names.indexOf(alias)] as const] : [];
  });
  const columns = Object.fromEntries(found);
  if ('start' in columns && 'end' in columns) return { text: -1, ...columns };
  return 'text' in columns && found.length > 1 ? (columns as Columns) : undefined;
}

/** "words, words, time, I mean" is speech: a header is followed by rows of its own width. */
function isProse(header: string, head: readonly string[], delimiter: string): boolean {
  if (delimiter !== ',' || !header.includes(', ')) return false;
  const { start, speaker } = namedColumns(cellsOf(header, ',')) ?? {};
  const rows = head.slice(head.indexOf(header) + 1).map((line) => cellsOf(line, ','));
  if (start !== undefined) return !rows.some((row) => isTime(row[start]));
  return speaker === undefined || !rows.some((row) => row.length === cellsOf(header, ',').length);
}

/** With no header: two times side by side, and the text after them or else before, as Audacity and Whisper write. */
function unnamedColumns(head: readonly string[], delimiter: string): Columns | undefined {
  const lines = head.map((line) => cellsOf(line, delimiter)).filter((row) => row.some(Boolean));
  const rowsTimedAt = (i: number): string[][] =>
    lines.filter((row) => parseTime(row[i] ?? '') <= parseTime(row[i + 1] ?? ''));
  const start = [0, 1, 2].find((i) => rowsTimedAt(i).length > lines.length / 2);
  if (start === undefined) return undefined;
  const rows = rowsTimedAt(start);
  // "I counted 1,2,3" is not a row.
  const hasFractions = rows.some((row) => /[.,:]\d/.test(row[start] + row[start + 1]));
  if (delimiter === ',' && !hasFractions && rows.length < 3) return undefined;
  const wordy = rows[0].map((_, i) => i).filter((i) => rows.some((row) => row[i] && !isTime(row[i])));
  const text = wordy.at(-1);
  if (text === undefined || wordy.length > 2) return undefined;
  return {
    text,
    start,
    end: start + 1,
    ...(wordy.length === 2 && wordy[0] < start && { speaker: wordy[0] }),
  };
}

export const isTime = (cell = ''): boolean => !Number.isNaN(parseTime(cell.normalize('NFKC')));

/** Near enough to tell the layout. The rows themselves are read by a CSV parser. */
function cellsOf(line: string, delimiter: string): string[] {
  const unquoted = line.replace(/"([^"]*)"/g, (_, inside: string) => inside.replaceAll(delimiter, '.'));
  return unquoted.split(delimiter).map((cell) => cell.normalize('NFKC').trim());
}
