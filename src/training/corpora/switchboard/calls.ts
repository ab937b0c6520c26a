// The CSV files of the Switchboard Dialog Act Corpus (SwDA): a call a file, an utterance a row.
import { z } from 'zod';
import { readTable, stemOf } from '../source-files.js';

const rowSchema = z.object({
  act_tag: z.string(),
  caller: z.enum(['A', 'B']),
  text: z.string(),
  trees: z.string().default(''),
});

export type Side = 'A' | 'B';

export interface Row {
  readonly act: string;
  readonly speaker: Side;
  readonly markup: string;
  /** Every tree that the row has words of, so a tree may stand on several rows. */
  readonly trees: readonly string[];
  readonly line: number;
}

/** `sw_0384_2005.utt.csv` is the call `sw2005`. */
export const callOf = (path: string): string => `sw${/\d{4}(?=\.utt$)/.exec(stemOf(path))?.[0]}`;

/** The rows of a call with no trees may stop short of the last columns. */
export async function readCall(path: string): Promise<Row[]> {
  return (await readTable(path, rowSchema, { relax_column_count_less: true })).map(({ row, line }) => ({
    act: row.act_tag.normalize('NFKC').trim().toLowerCase(),
    speaker: row.caller,
    markup: row.text,
    trees: row.trees.split('|||').filter((tree) => tree.trim()),
    line,
  }));
}
