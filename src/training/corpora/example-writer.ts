import { existsSync } from 'node:fs';
import { appendFile, mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { gzipSync } from 'node:zlib';
import chunk from 'lodash-es/chunk.js';
import { InputError } from '../../core/input-error.js';
import { streamText } from '../../node/read-text.js';
import { encodeExample } from './example-line.js';
import type { Example } from './example.js';

const EXAMPLES_PER_WRITE = 1000;

/** Whether a file is empty or starts as `encodeExample` starts a line. */
async function holdsExamples(path: string): Promise<boolean> {
  for await (const text of streamText(path))
    return /^\{"id":.*,"conversation":.*"words":\[\{"word":/.test(text);
  return true;
}

/** Writes a file of examples piece by piece, under another name until it is finished. */
export class ExampleWriter {
  private readonly unfinished: string;

  private constructor(readonly path: string) {
    this.unfinished = `${path}.${process.pid}.part`;
  }

  static async open(path: string): Promise<ExampleWriter> {
    if (existsSync(path) && !(await holdsExamples(path)))
      throw new InputError('speechtree did not write this file, so it is left alone; choose another --out', {
        file: path,
      });
    const writer = new ExampleWriter(path);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(writer.unfinished, writer.bytesOf(''));
    return writer;
  }

  async add(examples: readonly Example[]): Promise<void> {
    for (const some of chunk(examples, EXAMPLES_PER_WRITE))
      await appendFile(
        this.unfinished,
        this.bytesOf(some.map((example) => `${encodeExample(example)}\n`).join('')),
      );
  }

  finish(): Promise<void> {
    return rename(this.unfinished, this.path);
  }

  /** Removes what was written, unless it was finished. */
  discard(): Promise<void> {
    return rm(this.unfinished, { force: true });
  }

  /** Gzipped pieces, one after another, are a gzip file. */
  private bytesOf(text: string): Buffer | string {
    return /\.gz$/i.test(this.path) ? gzipSync(text) : text;
  }
}
