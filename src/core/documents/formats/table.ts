// CSV, TSV and Rev's .nlp: a word or a phrase a row.
import { InputError } from '../../input-error.js';
import { deletion, type Splice } from '../excerpt.js';
import { channelNumber } from '../fields.js';
import type { Layout, Reading } from '../listing.js';
import type { ReadOptions } from '../read-options.js';
import { headLines } from '../recognise.js';
import { withOneNameEach } from '../speaker-names.js';
import { interleave, isWordByWord, speakerKeyOf, stretchesOf } from '../stretches.js';
import type { Stretch } from '../transcript.js';
import { type Columns, findShape, isTime, type TableShape } from './table-columns.js';
import { type Row, TableScanner } from './table-rows.js';
import { readTimes } from './table-times.js';

/** Excel's line that names the delimiter, and the fences round a table that was copied from Markdown. */
const WRAPPING = /^\s*(sep=.|```\w*)\s*$/;
const NO_MARK = /^(_|NA|)$/;

const cell = ({ cells }: Row, column?: number): string => (column === undefined ? '' : (cells[column] ?? ''));

export function readTable(text: string, { file, column }: ReadOptions): Reading {
  const shape = findShape(headLines(text), column);
  if (!shape) throw new InputError('no columns found; add a header such as "start,end,word"', { file });
  const { columns, names } = shape;
  const askForColumn = (problem: string): InputError => {
    const list = names
      .map((name, position) => `${position + 1} ${JSON.stringify(name.slice(0, 30))}`)
      .join(', ');
    return new InputError(`${problem}; choose by name or number with --column: ${list}`, { file });
  };
  if (columns.text < 0)
    throw askForColumn(
      column ? `no column is called ${JSON.stringify(column)}` : 'a table with no clear column of speech',
    );
  const scanner = new TableScanner(text, shape.delimiter);
  const all = readRows(text, scanner, shape, file);
  const rows = all.filter((row) => cell(row, columns.text) !== '');
  const hasOtherText = (row: Row): boolean =>
    row.cells.some((other, position) => /\p{L}/u.test(other) && !Object.values(columns).includes(position));
  if (rows.length === 0 && column === undefined && all.some(hasOtherText))
    throw askForColumn(`the column ${JSON.stringify(names[columns.text])} has no words`);
  const times = readTimes(rows, columns, file);
  const firstChannel = rows.some((row) => cell(row, columns.channel) === '0') ? 0 : 1;
  const pieces = rows.map((row, i) => ({
    text: cell(row, columns.text) + cell(row, columns.punctuation).replace(NO_MARK, ''),
    anchor: row.bounds[0],
    ...times[i],
    speaker: cell(row, columns.speaker) || cell(row, columns.channel) || undefined,
    channel: channelNumber(cell(row, columns.channel), firstChannel),
  }));
  const stretches = stretchesOf(withOneNameEach(pieces));
  return {
    language: (rows[0] && cell(rows[0], columns.language)) || undefined,
    stretches: isSortedBySpeaker(stretches) ? interleave(stretches) : stretches,
    layout: () => layoutOf(rows, scanner, columns, isWordByWord(pieces)),
  };
}

/** A word's row goes with it. A turn's row stays, with an empty cell, for the sake of its other columns. */
function layoutOf(
  rows: readonly Row[],
  scanner: TableScanner,
  columns: Columns,
  hasWordRows: boolean,
): Layout {
  const listings = rows.map((row) => {
    const { punctuation } = columns;
    const speech = scanner.excerpt(row, columns.text);
    const marks =
      punctuation !== undefined && punctuation < row.cells.length
        ? scanner.excerpt(row, punctuation)
        : undefined;
    const excerpts = marks && !NO_MARK.test(marks.text.trim()) ? [speech, marks] : [speech];
    return { scope: [row.bounds[0], row.next] as const, excerpts, speech, marks };
  });
  const replace = ({ from, to, isQuoted }: ReturnType<TableScanner['excerpt']>, text: string): Splice => ({
    from,
    to,
    text: scanner.write(text, isQuoted),
  });
  return {
    listings,
    tidy: (rewritten) =>
      listings.flatMap(({ scope, excerpts, speech, marks }) => {
        const text = rewritten.get(speech);
        if (text === '' && hasWordRows) return deletion(...scope);
        const [, word, added] = /^(.*[\p{L}\p{N}])([.,?!;:]+)$/u.exec(text ?? '') ?? [];
        if (marks && excerpts.length === 1 && added && !speech.text.endsWith(added))
          return [replace(speech, word), replace(marks, added)];
        return excerpts.flatMap((excerpt) => {
          const changed = rewritten.get(excerpt);
          return changed === undefined ? [] : replace(excerpt, changed);
        });
      }),
  };
}

function readRows(
  text: string,
  scanner: TableScanner,
  { header, columns, delimiter }: TableShape,
  file?: string,
): Row[] {
  const all = scanner
    .rows(header === undefined ? 0 : offsetOfLine(text, header), file)
    .filter(
      ({ cells, bounds, next }) =>
        cells.some(Boolean) && !(cells.length < 3 && WRAPPING.test(text.slice(bounds[0], next))),
    );
  const [first] = all;
  if (header === undefined && columns.start !== undefined && !isTime(first.cells[columns.start])) {
    throw new InputError('not a row with times; remove it, or add a header such as "start,end,word"', {
      file,
      place: `line ${first.line}`,
    });
  }
  const tooWide = all.find(({ cells }) => cells.slice(first.cells.length).some(Boolean));
  if (tooWide) {
    const hint = ',;'.includes(delimiter)
      ? `; put quotes round text and numbers that hold a "${delimiter}"`
      : '';
    const cause = `${tooWide.cells.length} cells, where the first row has ${first.cells.length}${hint}`;
    throw new InputError(cause, { file, place: `line ${tooWide.line}` });
  }
  // Files that were joined end to end have the header more than once.
  const heading = header === undefined ? undefined : first.cells.join('\n');
  return all.filter(({ cells }) => cells[0] !== first.cells[0] || cells.join('\n') !== heading);
}

function offsetOfLine(text: string, line: string): number {
  let offset = text.indexOf(line);
  while (offset > 0 && !/[\r\n]/.test(text[offset - 1])) offset = text.indexOf(line, offset + 1);
  return offset;
}

function isSortedBySpeaker(stretches: readonly Stretch[]): boolean {
  const speakers = stretches.map(speakerKeyOf);
  return speakers.filter((speaker, i) => speaker !== speakers[i - 1]).length === new Set(speakers).size;
}
