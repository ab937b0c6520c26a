import type { Difference } from '../src/evaluation/bootstrap.js';

export const markdownRow = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;

/** The first `textColumns` columns are set flush left, and the numbers after them flush right. */
export function markdownHeader(title: string, headings: readonly string[], textColumns = 2): string {
  const rule = headings.map((_, column) => (column < textColumns ? '---' : '--:'));
  return `\n### ${title}\n\n${markdownRow(headings)}\n${markdownRow(rule)}`;
}

export function printTable(
  title: string,
  headings: readonly string[],
  rows: readonly (readonly string[])[],
): void {
  console.log([markdownHeader(title, headings, 1), ...rows.map(markdownRow)].join('\n'));
}

/** Such as `+2.1 (1.8 to 2.4)`. `unit` is what one percent comes to. */
export function writeGain(
  { difference, interval }: Pick<Difference, 'difference' | 'interval'>,
  digits: number,
  unit = 1,
): string {
  const [gain, low, high] = [difference, ...interval].map((value) => (value * unit).toFixed(digits));
  return `${difference > 0 ? '+' : ''}${gain} (${low} to ${high})`;
}
