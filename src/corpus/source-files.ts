// Finding and reading the files of a corpus.
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { parse, type Options } from 'csv-parse/sync';
import { z } from 'zod';
import { InputError } from '../input-error.js';
import { readText, streamText } from '../read-text.js';

/** The place that an InputError names. */
export interface Where {
  readonly file?: string;
  readonly place?: string;
}

export interface NumberedLine {
  readonly text: string;
  /** Counted from 1. */
  readonly line: number;
}

/** The file's name without its folder or any extension. */
export const stemOf = (path: string): string => basename(path).replace(/(?<=.)\..*/, '');

/** The files at any depth in a folder whose names end in `ending`, gzipped or not, in order of name. */
export async function findFiles(folder: string, ending: string): Promise<string[]> {
  const names = await readdir(folder, { recursive: true }).catch((error: NodeJS.ErrnoException) => {
    throw new InputError(error.code === 'ENOTDIR' ? 'not a folder' : 'no such folder', { file: folder });
  });
  const found = names.filter((name) => name.replace(/\.gz$/, '').endsWith(ending));
  if (found.length === 0) throw new InputError(`holds no file that ends in ${ending}`, { file: folder });
  return found.map((name) => join(folder, name)).sort((a, b) => (basename(a) < basename(b) ? -1 : 1));
}

/** The lines that are not blank, however large the file. */
export async function* linesOf(path: string): AsyncGenerator<NumberedLine> {
  let line = 0;
  for await (const text of createInterface({ input: Readable.from(streamText(path)), crlfDelay: Infinity })) {
    line++;
    if (/\S/.test(text)) yield { text, line };
  }
}

/** The rows of a table whose first line names its columns. */
export async function readTable<Row>(
  file: string,
  schema: z.ZodType<Row>,
  options: Pick<Options, 'delimiter' | 'quote' | 'relax_column_count_less'>,
): Promise<{ row: Row; line: number }[]> {
  const text = await readText(file);
  let records: { record: unknown; info: { lines: number } }[];
  try {
    records = parse(text, {
      columns: true,
      info: true,
      skip_empty_lines: true,
      skip_records_with_empty_values: true,
      ...options,
    }) as unknown as typeof records;
  } catch (error) {
    throw new InputError((error as Error).message, { file });
  }
  return records.map(({ record, info: { lines } }) => ({
    row: checked(schema, record, { file, place: `line ${lines}` }),
    line: lines,
  }));
}

/** The value, if it fits the schema. The message names the first key that does not. */
export function checked<Value>(schema: z.ZodType<Value>, value: unknown, where: Where): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError([z.core.toDotPath(path), message].filter(Boolean).join(': '), where);
}

export function checkedJson<Value>(schema: z.ZodType<Value>, text: string, where: Where): Value {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new InputError(`not JSON: ${(error as Error).message}`, where);
  }
  return checked(schema, json, where);
}
