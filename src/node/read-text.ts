// Files and standard input as text.
import { createReadStream } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';
import { getSystemErrorMap } from 'node:util';
import { createGunzip } from 'node:zlib';
import { InputError } from '../core/input-error.js';

const MAX_FILE_MEGABYTES = 256;

/** What messages call a path. */
export const displayName = (path: string): string => (path === '-' ? 'standard input' : path);

/** The whole of a file. `-` is standard input, and a name that ends in `.gz` is unzipped. */
export async function readText(path: string): Promise<string> {
  let text = '';
  for await (const chunk of streamText(path)) {
    text += chunk;
    checkSize(text, MAX_FILE_MEGABYTES, { file: displayName(path) });
  }
  return text;
}

/** As `readText`, piece by piece and with no limit on size. */
export function streamText(path: string): AsyncGenerator<string> {
  return decodeText(bytesOf(path), displayName(path));
}

/** UTF-8, or UTF-16 with a byte-order mark, as Praat saves it. The mark is dropped. */
export async function* decodeText(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  file?: string,
): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  try {
    for await (const bytes of chunks) {
      // Neither byte can start UTF-8.
      decoder ??= new TextDecoder({ 0xff: 'utf-16le', 0xfe: 'utf-16be' }[bytes[0]], { fatal: true });
      yield decoder.decode(bytes, { stream: true });
    }
    decoder?.decode();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
    throw new InputError('not UTF-8 text; save it as UTF-8', { file });
  }
}

export function checkSize(
  text: string,
  maxMegabytes: number,
  where: { file?: string; place?: string },
): void {
  if (text.length > maxMegabytes * 2 ** 20) {
    throw new InputError(`over the size limit of ${maxMegabytes} MB; split it up`, where);
  }
}

async function* bytesOf(path: string): AsyncGenerator<Uint8Array> {
  const source: Readable = path === '-' ? process.stdin : createReadStream(path);
  try {
    yield* /\.gz$/i.test(path) ? pipeline(source, createGunzip({ chunkSize: 2 ** 18 }), () => {}) : source;
  } catch (error) {
    const { errno = 0, syscall, message } = error as NodeJS.ErrnoException;
    const cause = syscall ? getSystemErrorMap().get(errno)?.[1] : `cannot be unzipped: ${message}`;
    throw new InputError(cause ?? message, { file: displayName(path) });
  }
}
