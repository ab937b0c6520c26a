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
    'speech',
    'message',
    'dialogue',
    'caption',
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
    'timecode',
    'starttimecode',
  ],
  end: ['end', 'endtime', 'stop', 'endts', 'endtimecode', 'offset', 'to', 'tmax', 'xmax'],
  duration: ['duration', 'dur'],
  speaker: ['speaker', 'speakerid', 'speakerlabel', 'speakername', 'spk', 'participant', 'role', 'agent'],
  channel: ['channel'],
  punctuation: ['punctuation'],
  language: ['language', 'lang'],
  unused: ['id', 'index', 'confidence', 'conf', 'score', 'probability', 'file', 'filename', 'path'],
};
/** Positions in a row. `text` is -1 where no column is clearly the speech. */
export type Columns = { readonly text: number } & { readonly [Name in keyof typeof COLUMN_NAMES]?: number };

export interface TableShape {
  readonly delimiter: string;
  readonly columns: Columns;
  /** The cells of the header, or else of the first row. */
  readonly names: readonly string[];
  /** The line that names the columns, if one does. Whatever stands above it is a title. */
  readonly header?: string;
}

const DELIMITERS = ['\t', ';', '|', ','];

/** `choice` names the column of speech, or gives its number from 1. */
export function findShape(head: readonly string[], choice?: string): TableShape | undefined {
  const found = knownShape(head) ?? unknownShape(head, choice !== undefined);
  if (!found) return undefined;
  const { delimiter, columns, header } = found;
  const names = cellsOf(header ?? head[0], delimiter);
  if (choice === undefined) return { ...found, names };
  const named = header === undefined ? -1 : names.findIndex((name) => keyOf(name) === keyOf(choice));
  const text =
    named < 0 && /^\d+$/.test(choice) && Number(choice) <= names.length ? Number(choice) - 1 : named;
  const others = Object.entries(columns).filter(([, position]) => position !== text);
  return { ...found, names, columns: { ...Object.fromEntries(others), text } };
}

const keyOf = (name: string): string => name.toLowerCase().replace(/[\s_]/g, '');

type Found = Omit<TableShape, 'names'>;

function knownShape(head: readonly string[]): Found | undefined {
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

/** Whether a line could be the first of a table. */
export const couldOpenTable = (line: string): boolean =>
  DELIMITERS.some((delimiter) => namedColumns(cellsOf(line, delimiter)) || isRowLike(line, delimiter));

/** In prose, a space follows each comma. */
function isRowLike(line: string, delimiter: string): boolean {
  const cells = cellsOf(line, delimiter);
  if (cells.length < 2) return false;
  return delimiter === '\t' || delimiter === '|' || !line.replace(/"[^"]*"/g, '').includes(`${delimiter} `);
}

/** Rows of one width, under names or beside numbers, are a table even if no name is known. */
function unknownShape(head: readonly string[], isExpected: boolean): Found | undefined {
  for (const [position, first] of head.entries()) {
    for (const delimiter of DELIMITERS) {
      if (!(isExpected ? first.includes(delimiter) : isRowLike(first, delimiter))) continue;
      const [names, ...rows] = head.slice(position).map((line) => cellsOf(line, delimiter));
      const alike = rows.filter(({ length }) => length === names.length);
      if (alike.length <= rows.length / 2) continue;
      const known = columnsNamed(names);
      const namePattern =
        Object.keys(known).length > 0 || names.length > 2
          ? /^(\p{L}[\p{L}\p{N}_.()#/-]*( |$)){0,3}$/u
          : /^\p{Ll}\w*$/u;
      if (names.every((name) => namePattern.test(name)))
        return { delimiter, header: first, columns: { text: -1, ...known } };
      const hasNumbers = names.some((_, column) =>
        [names, ...alike].every((row) => /^\d+([.,]\d+)?$/.test(row[column])),
      );
      const isData = hasNumbers || (delimiter !== '\t' && first.includes(`${delimiter}"`));
      if (position === 0 && (isData || isExpected)) return { delimiter, columns: { text: -1 } };
    }
  }
  return undefined;
}

function namedColumns(cells: readonly string[]): Columns | undefined {
  const columns = columnsNamed(cells);
  if ('start' in columns && 'end' in columns) return { text: -1, ...columns };
  return Object.keys(columns).length > 1 && 'text' in columns ? (columns as Columns) : undefined;
}

function columnsNamed(cells: readonly string[]): Partial<Columns> {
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
  // "Label" is the speech in Audacity's tables, and a class in many others.
  const isKnown = (name: string): boolean =>
    name === '' || Object.values(COLUMN_NAMES).some((all) => all.includes(name));
  return names[columns.text] === 'label' && !names.every(isKnown) ? { ...columns, text: -1 } : columns;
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
