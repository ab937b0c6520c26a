// What speechtree has written, and from what. Beside each output, `.speechtree/NAME` has a line for each time it was written.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { appendFile, lstat, mkdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../core/input-error.js';
import { writeWhole } from './write-file.js';

const recordPath = (output: string): string => join(dirname(output), '.speechtree', basename(output));

export const hashOf = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex');

/** Undefined for what is missing, and for a pipe, which reading would use up. */
export async function hashOfFile(path: string): Promise<string | undefined> {
  if (!(await stat(path).catch(() => null))?.isFile()) return undefined;
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest('hex');
}

/**
 * Whether the output was made from what `originOf` gives, a hash of all that decides its content.
 * Throws if the file is someone else's, or has been changed since it was written.
 */
export async function isFinished(
  output: string,
  originOf: () => Promise<string | undefined>,
): Promise<boolean> {
  if (!(await lstat(output).catch(() => null))) return false;
  const content = await hashOfFile(output);
  const records = (await readFile(recordPath(output), 'utf8').catch(() => ''))
    .split('\n')
    .map((line) => line.split(' '));
  const own = records.filter(([written]) => written === content);
  const origin = await originOf();
  if (own.length > 0) return own.some(([, from]) => from === origin);
  const cause =
    records.length > 1
      ? 'it has been changed since speechtree wrote it'
      : 'speechtree did not write this file';
  throw new InputError(`${cause}, so it is left alone; --force replaces it`, { file: output });
}

/** The record is made before the file takes its name, so a run that is killed leaves no output without one. */
export async function writeRecorded(
  output: string,
  origin: string | undefined,
  pieces: AsyncIterable<string | Uint8Array>,
): Promise<void> {
  const hash = createHash('sha256');
  async function* hashed(): AsyncGenerator<string | Uint8Array> {
    for await (const piece of pieces) {
      const bytes = typeof piece === 'string' ? Buffer.from(piece) : piece;
      hash.update(bytes);
      yield bytes;
    }
  }
  await writeWhole(output, hashed(), async () => {
    await mkdir(dirname(recordPath(output)), { recursive: true });
    await appendFile(recordPath(output), `${hash.digest('hex')} ${origin ?? '-'}\n`);
  });
}
