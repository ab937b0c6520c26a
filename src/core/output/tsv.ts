export type Cell = string | number | boolean | null | undefined;

function writeCell(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  // A spreadsheet would run these as formulas; the apostrophe keeps them text.
  const text = cell.replace(/[\t\r\n]+/g, ' ').replace(/^(?=\s*[=+\-@])/, "'");
  return text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One row with its line end. An unknown value is an empty cell. */
export function tsvLine(cells: readonly Cell[]): string {
  return `${cells.map(writeCell).join('\t')}\n`;
}
