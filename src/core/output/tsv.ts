export type Cell = string | number | boolean | null | undefined;

function writeCell(cell: Cell, delimiter: string): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  // A spreadsheet would run these as formulas; the apostrophe keeps them text.
  const text = cell.replace(/[\t\r\n]+/g, ' ').replace(/^(?=\s*[=+\-@])/, "'");
  return text.includes('"') || text.includes(delimiter) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One row with its line end. An unknown value is an empty cell. */
const lineWith =
  (delimiter: string) =>
  (cells: readonly Cell[]): string =>
    `${cells.map((cell) => writeCell(cell, delimiter)).join(delimiter)}\n`;

export const tsvLine = lineWith('\t');
export const csvLine = lineWith(',');
