// The times in a table's rows, which may be seconds, milliseconds or clock times.
import { InputError } from '../../input-error.js';
import { endOf, parseTime } from '../fields.js';
import { roundTime, splitWords } from '../stretches.js';
import type { Columns } from './table-layout.js';
import type { Timed } from '../../time.js';

export interface Row {
  readonly cells: readonly string[];
  readonly line: number;
}

const MISSING = /^(|[-_?*]|#?n\/?a|nan|null|none)$/i;
const TOTAL = /^(grand )?(total|sum)s?:?$/i;
/** A typical word lasts 0.3 s, so the two units are far apart and the times show which is meant. */
const MIN_MILLISECONDS_A_WORD = 30;
const MAX_MILLISECONDS_A_WORD = 3000;

export function readTimes(rows: readonly Row[], columns: Columns, file?: string): Timed[] {
  const timeColumns = [columns.start, columns.end, columns.end === undefined ? columns.duration : undefined];
  const written = rows.map(({ cells }) =>
    timeColumns.map((column) => cells[column ?? -1]?.normalize('NFKC') ?? ''),
  );
  const thousands = thousandsMark(written.flat().filter(Boolean));
  const numbers = written.map((cells, i) =>
    cells.map((cell) => {
      if (MISSING.test(cell)) return null;
      const time = parseTime(bareNumber(cell, thousands));
      if (Number.isFinite(time)) return time;
      throw new InputError(`${JSON.stringify(cell)} is not a time`, { file, place: `line ${rows[i].line}` });
    }),
  );
  const last = rows.at(-1);
  if (last && TOTAL.test(last.cells[columns.text]) && endsInSums(numbers)) {
    throw new InputError('its times are the sums of those above; remove this row of totals', {
      file,
      place: `line ${last.line}`,
    });
  }
  const spans = numbers.map(([start, end, duration]) => ({ start, end: end ?? endOf(start, duration) }));

  const perWord = medianPerWord(spans, rows, columns);
  if (perWord < MIN_MILLISECONDS_A_WORD || written.some(([start]) => start.includes(':'))) return spans;
  if (perWord > MAX_MILLISECONDS_A_WORD) {
    throw new InputError(`a word lasts about ${Math.round(perWord)}; give times in seconds or milliseconds`, {
      file,
    });
  }
  const seconds = (time: number | null): number | null => time && roundTime(time / 1000);
  return spans.map(({ start, end }) => ({ start: seconds(start), end: seconds(end) }));
}

/** Each row is a start, an end and a duration. A start alone proves nothing: 0, 1, 2 and then 3. */
function endsInSums(rows: readonly (readonly (number | null)[])[]): boolean {
  const [above, last] = [rows.slice(0, -1), rows[rows.length - 1]];
  const isSum = (value: number | null, column: number): boolean =>
    value === null || Math.abs(above.reduce((sum, row) => sum + (row[column] ?? 0), 0) - value) < 0.01;
  return above.length > 1 && (last[1] ?? last[2]) !== null && last.every(isSum);
}

/** The mark that groups thousands, where other cells show that it does. Alone, "1,100" is 1.1 s either way. */
function thousandsMark(cells: readonly string[]): string | undefined {
  return [',', '.'].find((mark) => {
    const grouped = new RegExp(`^[1-9]\\d{0,2}([${mark}]\\d{3})+([^\\d${mark}]\\d+)?$`);
    if (!cells.every((cell) => !cell.includes(mark) || grouped.test(cell))) return false;
    const other = mark === ',' ? '.' : ',';
    const follows980 = (cell: string, i: number): boolean =>
      /^\d\d?[.,]/.test(cell) && /^\d{3}$/.test(cells[i - 1]);
    return cells.some((cell, i) => cell.includes(other) || /[.,].*[.,]/.test(cell) || follows980(cell, i));
  });
}

function bareNumber(cell: string, thousands?: string): string {
  return (thousands ? cell.replaceAll(thousands, '') : cell).replace(/(?<=\d)[\s'’](?=\d{3})|\s?s$/g, '');
}

function medianPerWord(spans: readonly Timed[], rows: readonly Row[], columns: Columns): number {
  const durations = spans
    .map(({ start, end }, i) => {
      const duration = (end ?? spans[i + 1]?.start ?? NaN) - (start ?? NaN);
      return duration / splitWords(rows[i].cells[columns.text]).length;
    })
    .filter((duration) => duration > 0);
  return Float64Array.from(durations).sort()[durations.length >> 1] ?? 0;
}
