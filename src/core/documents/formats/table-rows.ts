// The cells of a table with their places in the document, which CSV libraries do not report.
import { InputError } from '../../input-error.js';
import { DOUBLED_QUOTES, type Excerpt, excerptOf } from '../excerpt.js';
import { countLineEnds } from '../json.js';

export interface Row {
  /** Unquoted and trimmed. */
  readonly cells: readonly string[];
  /** Where each cell starts, and where the last one ends, plus one as if a delimiter followed. */
  readonly bounds: readonly number[];
  /** Where the next row starts. */
  readonly next: number;
  readonly line: number;
}

const QUOTED = String.raw` *"[^"]*(?:""[^"]*)*" *`;
const QUOTED_CELL = new RegExp(`^${QUOTED}$`);

export class TableScanner {
  /** Recognisers write TSV unquoted, so a quotation may open in one row and close in another. Spreadsheets quote. */
  private readonly hasQuoting: boolean;

  constructor(
    private readonly document: string,
    private readonly delimiter: string,
  ) {
    const end = `[\\r\\n${RegExp.escape(delimiter)}]`;
    const quotedCell = new RegExp(`(?<=^|${end})${QUOTED}(?=${end}|$)`, 'g');
    const spansRows = (cell: string): boolean => /[\r\n]/.test(cell) && cell.includes(delimiter);
    const hasStrayQuote = (): boolean =>
      document.replace(quotedCell, (cell) => (spansRows(cell) ? cell : '')).includes('"');
    this.hasQuoting = ',;'.includes(delimiter) || !hasStrayQuote();
  }

  /** The rows from an offset on. */
  rows(start: number, file?: string): Row[] {
    const { document } = this;
    const end = `[\\r\\n${RegExp.escape(this.delimiter)}]`;
    const quoted = this.hasQuoting ? `${QUOTED}(?=${end}|$)` : '(?!)';
    const cell = new RegExp(`(?:(${quoted})|([^${end.slice(1)}*))(\\r\\r?\\n|${end}|$)`, 'y');
    const rows: Row[] = [];
    let line = 1 + countLineEnds(document.slice(0, start));
    for (cell.lastIndex = start; cell.lastIndex < document.length;) {
      const row = { cells: [] as string[], bounds: [cell.lastIndex], next: 0, line: line++ };
      for (let ending = this.delimiter; ending === this.delimiter;) {
        const match = cell.exec(document) as RegExpExecArray;
        const [, inQuotes, plain = ''] = match;
        ending = match[3];
        if (this.hasQuoting && /^ *"[^"]*$/.test(plain))
          throw new InputError('a quotation mark is not closed', { file, place: `line ${row.line}` });
        if (inQuotes) line += countLineEnds(inQuotes);
        row.cells.push((inQuotes?.trim().slice(1, -1).replaceAll('""', '"') ?? plain).trim());
        row.bounds.push(cell.lastIndex - ending.length + 1);
      }
      row.next = cell.lastIndex;
      rows.push(row);
    }
    return rows;
  }

  /** A cell's text, inside its quotation marks if it has them. */
  excerpt({ bounds }: Row, column: number): Excerpt & { readonly isQuoted: boolean } {
    const [from, to] = [bounds[column], bounds[column + 1] - 1];
    const raw = this.document.slice(from, to);
    if (!this.hasQuoting || !QUOTED_CELL.test(raw)) return { text: raw, from, to, isQuoted: false };
    const inside = excerptOf(
      this.document,
      from + raw.indexOf('"') + 1,
      from + raw.lastIndexOf('"'),
      DOUBLED_QUOTES,
    );
    return { ...inside, isQuoted: true };
  }

  /** What to write in the place of an excerpt, for its cell to hold this text. */
  write(text: string, isQuoted: boolean): string {
    if (isQuoted) return text.replaceAll('"', '""');
    const needsQuotes =
      text.includes(this.delimiter) || (',;'.includes(this.delimiter) && text.includes('"'));
    return needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
  }
}
