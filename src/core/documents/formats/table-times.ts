// The times in a table's rows, which may be seconds, milliseconds or clock times.
import { InputError } from '../../input-error.js';
import { endOf, parseTime } from '../fields.js';
import { roundTime, splitWords } from '../stretches.js';
import { MIN_MILLISECONDS_A_WORD, timePerWord, toSeconds } from '../time-unit.js';
import type { Columns } from './table-columns.js';
import type { Row } from './table-rows.js';
import type { Timed } from '../../time.js';

const MISSING = /^(|[-_?*]|#?n\/?a|nan|null|none)$/i;
const TOTAL = /^(grand )?(total|sum)s?:?$/i;
/** Hours, minutes, seconds and frames, as video editors write them. */
const TIMECODE = /^(\d\d?)[:;](\d\d)[:;](\d\d)([:;])(\d\d)$/;
const FRAME_RATES = [25, 30, 50, 60];
const MAX_MILLISECONDS_A_WORD = 3000;

export function readTimes(rows: readonly Row[], columns: Columns, file?: string): Timed[] {
  const timeColumns = [columns.start, columns.end, columns.end === undefined ? columns.duration : undefined];
  const written = rows.map(({ cells }) =>
    timeColumns.map((column) => cells[column ?? -1]?.normalize('NFKC') ?? ''),
  );
  const thousands = thousandsMark(written.flat().filter(Boolean));
  const lastFrame = written
    .flat()
    .reduce((last, cell) => Math.max(last, Number(TIMECODE.exec(cell)?.[5] ?? 0)), 0);
  const numbers = written.map((cells, i) =>
    cells.map((cell) => {
      if (MISSING.test(cell)) return null;
      const time = timecodeSeconds(cell, lastFrame) ?? parseTime(bareNumber(cell, thousands));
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

  const perWord = timePerWord(spans, (position) => splitWords(rows[position].cells[columns.text]).length);
  if (perWord < MIN_MILLISECONDS_A_WORD || written.some(([start]) => /[:;]/.test(start))) return spans;
  if (perWord > MAX_MILLISECONDS_A_WORD) {
    throw new InputError(`a word lasts about ${Math.round(perWord)}; give times in seconds or milliseconds`, {
      file,
    });
  }
  return spans.map(toSeconds);
}

/** The file does not give its frame rate, so this takes the lowest that fits. A semicolon marks 29.97 or 59.94. */
function timecodeSeconds(cell: string, lastFrame: number): number | undefined {
  const [, hours, minutes, seconds, mark, frames] = TIMECODE.exec(cell) ?? [];
  if (!mark) return undefined;
  const rate = FRAME_RATES.find((each) => each > lastFrame && (mark === ':' || each % 30 === 0)) ?? 100;
  return roundTime(
    parseTime(`${hours}:${minutes}:${seconds}`) + Math.round((Number(frames) / rate) * 1000) / 1000,
  );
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
