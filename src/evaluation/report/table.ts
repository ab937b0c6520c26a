// Results as tables, and tables as text, Markdown, CSV or LaTeX.
import { stringify } from 'csv-stringify/sync';
import { columnsOf } from '../../core/output/drawing/columns.js';
import { printable } from '../../core/output/drawing/markup.js';

/** A figure with a fixed number of decimals. Plain numbers are counts. */
export interface Decimal {
  readonly value: number;
  readonly digits: number;
}

export type TableCell = string | number | Decimal | null;

export interface Table {
  readonly title: string;
  readonly recipe: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly TableCell[])[];
}

export const decimal = (value: number | null, digits = 2): Decimal | null =>
  value === null ? null : { value, digits };

export function cellText(cell: TableCell): string {
  if (cell === null) return '–';
  return typeof cell === 'object' ? cell.value.toFixed(cell.digits) : printable(String(cell));
}

/** Columns of figures are set flush right. */
export const numericColumns = ({ columns, rows }: Table): boolean[] =>
  columns.map((_, column) => rows.every((row) => typeof row[column] !== 'string'));

const captionOf = ({ title, recipe }: Table): string => printable(`${title} (recipe: ${recipe})`);

/** The header and the rows, with every column padded to one width. */
function padded(table: Table, textOf: (cell: TableCell) => string): string[][] {
  const rows = [table.columns, ...table.rows].map((row) => row.map(textOf));
  const flushRight = numericColumns(table);
  const widths = table.columns.map((_, column) =>
    rows.reduce((most, row) => Math.max(most, columnsOf(row[column])), 0),
  );
  return rows.map((row) =>
    row.map((text, column) => {
      const space = ' '.repeat(widths[column] - columnsOf(text));
      return flushRight[column] ? space + text : text + space;
    }),
  );
}

function asText(table: Table): string {
  const lines = padded(table, cellText).map((row) => `  ${row.join('  ')}`.trimEnd());
  return `${captionOf(table)}\n${lines.join('\n')}\n`;
}

const escapeMarkdown = (text: string): string => text.replace(/[\\`*_[\]<>|&~$#!]/g, '\\$&');

function asMarkdown(table: Table): string {
  const [header, ...rows] = padded(table, (cell) => escapeMarkdown(cellText(cell)));
  const rule = numericColumns(table).map((right, column) =>
    (right ? ':' : '-').padStart(Math.max(header[column].length, 3), '-'),
  );
  const lines = [header, rule, ...rows].map((row) => `| ${row.join(' | ')} |`);
  return `${escapeMarkdown(captionOf(table))}\n\n${lines.join('\n')}\n`;
}

function asCsv({ recipe, columns, rows }: Table): string {
  // A spreadsheet would run text that starts like a formula. A negative figure must stay a figure.
  const field = (cell: TableCell): string =>
    typeof cell === 'string'
      ? cellText(cell).replace(/^(?=\s*[=+\-@])/, "'")
      : cell === null
        ? ''
        : cellText(cell);
  return stringify(
    [[...columns, 'Recipe'], ...rows.map((row) => [...row, recipe])].map((row) => row.map(field)),
  );
}

const LATEX_NAMES: Readonly<Record<string, string>> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  // At the start of a row, these would be read as part of the \\ before them.
  '[': '{[}',
  '*': '{*}',
  // These would join their neighbours in a ligature.
  '-': '-{}',
  '`': '\\textasciigrave{}',
  '–': '--',
  '∅': '$\\emptyset$',
};

const escapeLatex = (text: string): string =>
  text.replace(/[\\~^<>|[*`–∅&%$#_{}]|-(?=-)/g, (character) => LATEX_NAMES[character] ?? `\\${character}`);

/** A float cannot break, and its rows past the foot of the page are lost. */
const MOST_FLOAT_ROWS = 40;

/** Needs the booktabs package, and longtable for more rows than a float holds. */
function asLatex(table: Table): string {
  const textOf = (cell: TableCell): string =>
    typeof cell === 'string' || cell === null
      ? escapeLatex(cellText(cell))
      : cellText(cell).replace('-', '$-$');
  const [header, ...rows] = padded(table, textOf).map((row) => `${row.join(' & ')} \\\\`);
  const alignments = numericColumns(table)
    .map((right) => (right ? 'r' : 'l'))
    .join('');
  const caption = `\\caption{${escapeLatex(captionOf(table))}}`;
  const head = ['\\toprule', header, '\\midrule'];
  const body = [...rows, '\\bottomrule'];
  const lines =
    rows.length > MOST_FLOAT_ROWS
      ? [`\\begin{longtable}{${alignments}}`, ...head, '\\endhead', ...body, caption, '\\end{longtable}']
      : [
          '\\begin{table}',
          '\\centering',
          `\\begin{tabular}{${alignments}}`,
          ...head,
          ...body,
          '\\end{tabular}',
          caption,
          '\\end{table}',
        ];
  return `${lines.join('\n')}\n`;
}

const WRITERS = { text: asText, markdown: asMarkdown, csv: asCsv, latex: asLatex };

export type TableFormat = keyof typeof WRITERS;
export const TABLE_FORMATS = Object.keys(WRITERS) as TableFormat[];

export const writeTables = (tables: readonly Table[], format: TableFormat): string =>
  tables.map(WRITERS[format]).join('\n');

/** One result in both its forms: plain data for JSON, and tables for the rest. */
export interface Result {
  readonly data: object;
  readonly tables: readonly Table[];
}

export const writeResult = ({ data, tables }: Result, format: TableFormat | 'json'): string =>
  format === 'json' ? `${JSON.stringify(data, null, 2)}\n` : writeTables(tables, format);
