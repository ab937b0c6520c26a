import type { Difference } from '../../src/evaluation/bootstrap.js';
import { markdownRow } from '../speed/table.js';

export function printTable(
  title: string,
  headings: readonly string[],
  rows: readonly (readonly string[])[],
): void {
  const rule = headings.map((_, column) => (column === 0 ? '---' : '--:'));
  console.log(`\n### ${title}\n\n${[headings, rule, ...rows].map(markdownRow).join('\n')}`);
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
