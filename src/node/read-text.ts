// Files and standard input as text.
import { createReadStream } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';
import { getSystemErrorMap } from 'node:util';
import { createGunzip } from 'node:zlib';
import { InputError } from '../core/input-error.js';
import { checkSize } from '../core/documents/limits.js';
import { type DecodeOptions, decodeText } from '../core/documents/decode-text.js';

const MAX_FILE_MEGABYTES = 256;

/** What messages call a path. */
export const displayName = (path: string): string => (path === '-' ? 'standard input' : path);

/** The whole of a file. `-` is standard input, and a name that ends in `.gz` is unzipped. */
export async function readText(path: string, options?: DecodeOptions): Promise<string> {
  let text = '';
  for await (const chunk of streamText(path, options)) {
    text += chunk;
    checkSize(text, MAX_FILE_MEGABYTES, { file: displayName(path) });
  }
  return text;
}

/** As `readText`, piece by piece and with no limit on size. */
export function streamText(path: string, options?: DecodeOptions): AsyncGenerator<string> {
  return decodeText(bytesOf(path), displayName(path), options);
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
