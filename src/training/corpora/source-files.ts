// Finding and reading the files of a corpus.
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { parse, type Options } from 'csv-parse/sync';
import sortBy from 'lodash-es/sortBy.js';
import type { z } from 'zod';
import { checked } from '../../core/checked-json.js';
import { InputError } from '../../core/input-error.js';
import { readText, streamText } from '../../node/read-text.js';

export interface NumberedLine {
  readonly text: string;
  /** Counted from 1. */
  readonly line: number;
}

/** The path without its extension, or without `.gz` and the one before. */
export const withoutExtension = (path: string): string => path.replace(/(?<=[^/\\])\.[^./\\]+(\.gz)?$/i, '');

export const stemOf = (path: string): string => withoutExtension(basename(path));

/** The files at any depth in a folder, in order of name. Hidden ones, such as macOS leaves, are not among them. */
export async function listFiles(folder: string): Promise<string[]> {
  const names = await readdir(folder, { recursive: true }).catch((error: NodeJS.ErrnoException) => {
    const causes: Partial<Record<string, string>> = { ENOTDIR: 'not a folder', ENOENT: 'no such folder' };
    throw new InputError(causes[error.code ?? ''] ?? error.message, { file: folder });
  });
  const shown = names.filter((name) => !/(^|[/\\])\./.test(name));
  return sortBy(shown.sort(), (name) => basename(name)).map((name) => join(folder, name));
}

/** Those whose names end in `ending`, gzipped or not. There is at least one. */
export async function findFiles(folder: string, ending: string): Promise<string[]> {
  const found = (await listFiles(folder)).filter((path) =>
    path.toLowerCase().replace(/\.gz$/, '').endsWith(ending),
  );
  if (found.length === 0) throw new InputError(`holds no file that ends in ${ending}`, { file: folder });
  return found;
}

/** The lines that are not blank, however large the file. */
export async function* linesOf(path: string): AsyncGenerator<NumberedLine> {
  let line = 0;
  for await (const text of createInterface({ input: Readable.from(streamText(path)), crlfDelay: Infinity })) {
    line++;
    if (/\S/.test(text)) yield { text, line };
  }
}

/** The rows of a table whose first line names its columns, in any case. There is at least one. */
export async function readTable<Row>(
  file: string,
  schema: z.ZodType<Row>,
  options: Pick<Options, 'delimiter' | 'quote' | 'relax_column_count' | 'relax_column_count_less'>,
): Promise<{ row: Row; line: number }[]> {
  const text = await readText(file);
  const delimiter = options.delimiter ?? /[,;\t]/.exec(text)?.[0] ?? ',';
  const columns = (header: string[]): string[] => {
    const names = header.map((name) => name.trim().toLowerCase());
    const lacking = schema
      .safeParse({})
      .error?.issues.find(({ path }) => path.length > 0 && !names.includes(String(path[0])));
    if (lacking) throw new Error(`the first line names no column "${String(lacking.path[0])}"`);
    return names;
  };
  let records: { record: unknown; info: { lines: number } }[];
  try {
    records = parse(text, {
      ...options,
      columns,
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      ltrim: delimiter !== '\t',
      info: true,
      skip_empty_lines: true,
      skip_records_with_empty_values: true,
    }) as unknown as typeof records;
  } catch (error) {
    throw new InputError((error as Error).message, { file });
  }
  if (records.length === 0) throw new InputError('holds no rows', { file });
  return records.map(({ record, info: { lines } }) => ({
    row: checked(schema, record, { file, place: `line ${lines}` }),
    line: lines,
  }));
}

/** As `readTable`, for cells between tabs that are never quoted. */
export async function readTsv<Row>(file: string, schema: z.ZodType<Row>): Promise<Row[]> {
  return (await readTable(file, schema, { delimiter: '\t', quote: false })).map(({ row }) => row);
}

export async function findRecordings(folder: string): Promise<string[]> {
  const found = (await listFiles(folder)).filter((path) => /\.(wav|sph|flac|mp3|opus|ogg|m4a)$/i.test(path));
  if (found.length === 0) throw new InputError('holds no recording', { file: folder });
  return found;
}
