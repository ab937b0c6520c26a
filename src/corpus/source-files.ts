// Finding and reading the files of a corpus.
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { InputError } from '../input-error.js';
import { streamText } from '../read-text.js';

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
