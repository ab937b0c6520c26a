// CSV, TSV and Rev's .nlp: a word or a phrase a row.
import { CsvError, parse } from 'csv-parse/sync';
import { InputError } from '../../input-error.js';
import { channelNumber } from '../fields.js';
import { countLineEnds } from '../json.js';
import type { ReadOptions } from '../read-options.js';
import { headLines } from '../recognise.js';
import { withOneNameEach } from '../speaker-names.js';
import { interleave, stretchesOf, speakerKeyOf } from '../stretches.js';
import type { Stretch, Transcript } from '../transcript.js';
import { findLayout, isTime, type Layout } from './table-layout.js';
import { readTimes, type Row } from './table-times.js';

/** Excel's line that names the delimiter, and the fences round a table that was copied from Markdown. */
const WRAPPING = /^(sep=.|```\w*\s*)$/;

export function readTable(text: string, { file }: ReadOptions): Transcript {
  const layout = findLayout(headLines(text));
  if (!layout) throw new InputError('no columns found; add a header such as "start,end,word"', { file });
  const { columns } = layout;
  const cell = ({ cells }: Row, column?: number): string =>
    column === undefined ? '' : (cells[column] ?? '');
  const all = readRows(text, layout, file);
  const rows = all.filter((row) => cell(row, columns.text) !== '');
  if (rows.length === 0 && all.length > 0)
    throw new InputError('no column named "word" or "text" has any words', { file });
  const times = readTimes(rows, columns, file);
  const firstChannel = rows.some((row) => cell(row, columns.channel) === '0') ? 0 : 1;
  const pieces = rows.map((row, i) => ({
    text: cell(row, columns.text) + cell(row, columns.punctuation).replace(/^(_|NA)$/, ''),
    ...times[i],
    speaker: cell(row, columns.speaker) || cell(row, columns.channel) || undefined,
    channel: channelNumber(cell(row, columns.channel), firstChannel),
  }));
  const stretches = stretchesOf(withOneNameEach(pieces));
  return {
    language: (rows[0] && cell(rows[0], columns.language)) || undefined,
    stretches: isSortedBySpeaker(stretches) ? interleave(stretches) : stretches,
  };
}

function readRows(text: string, { delimiter, header, columns }: Layout, file?: string): Row[] {
  const lines = text.split(/\r\n?|\n/).map((line) => (WRAPPING.test(line) ? '' : line));
  const skipped = header === undefined ? 0 : lines.findIndex((line) => line.startsWith(header));
  const body = lines.slice(skipped);
  const isCsv = delimiter === ',' || delimiter === ';';
  const all = (isCsv ? csvRows(body, delimiter, skipped, file) : splitRows(body, delimiter, skipped))
    .map(({ cells, line }) => ({ cells: cells.map((cell) => cell.trim()), line }))
    .filter(({ cells }) => cells.some(Boolean));
  const [first] = all;
  if (header === undefined && !isTime(first.cells[columns.start ?? 0])) {
    throw new InputError('not a row with times; remove it, or add a header such as "start,end,word"', {
      file,
      place: `line ${first.line}`,
    });
  }
  const tooWide = all.find(({ cells }) => cells.slice(first.cells.length).some(Boolean));
  if (tooWide) {
    const hint = isCsv ? `; put quotes round text and numbers that hold a "${delimiter}"` : '';
    const cause = `${tooWide.cells.length} cells, where the first row has ${first.cells.length}${hint}`;
    throw new InputError(cause, { file, place: `line ${tooWide.line}` });
  }
  // Files that were joined end to end have the header more than once.
  const heading = header === undefined ? undefined : first.cells.join('\n');
  return all.filter(({ cells }) => cells[0] !== first.cells[0] || cells.join('\n') !== heading);
}

function csvRows(lines: readonly string[], delimiter: string, skipped: number, file?: string): Row[] {
  let records: string[][];
  try {
    records = parse(lines.join('\n'), {
      delimiter,
      ltrim: true,
      relax_quotes: true,
      relax_column_count: true,
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError('a quotation mark is not closed', {
      file,
      place: `line ${skipped + Number(error.records) + 1}`,
    });
  }
  let nextLine = skipped + 1;
  return records.map((cells) => {
    const line = nextLine;
    nextLine += 1 + countLineEnds(cells.join(''));
    return { cells, line };
  });
}

/** Recognisers write TSV unquoted, so a quotation may open in one row and close in another. Spreadsheets quote. */
function splitRows(lines: readonly string[], delimiter: string, skipped: number): Row[] {
  const rows = lines.map((line, i) => ({ cells: line.split(delimiter), line: skipped + i + 1 }));
  const isQuoted = (cell: string): boolean => /^"[^"]*(""[^"]*)*"$/.test(cell);
  if (rows.some(({ cells }) => cells.some((cell) => cell.includes('"') && !isQuoted(cell)))) return rows;
  const unquote = (cell: string): string =>
    cell[0] === '"' ? cell.slice(1, -1).replaceAll('""', '"') : cell;
  return rows.map(({ cells, line }) => ({ cells: cells.map(unquote), line }));
}

function isSortedBySpeaker(stretches: readonly Stretch[]): boolean {
  const voices = stretches.map(speakerKeyOf);
  return voices.filter((voice, i) => voice !== voices[i - 1]).length === new Set(voices).size;
}
