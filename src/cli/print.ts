import { once } from 'node:events';
import { fstatSync, writeFileSync } from 'node:fs';
import { clearProgress } from './progress.js';

const printsToFile = fstatSync(process.stdout.fd).isFile();

/** Writes to standard output, and waits if its reader has fallen behind. */
export async function print(text: string | Uint8Array): Promise<void> {
  // Node's own stream makes one system call for a file, and does not notice if that writes only a part.
  if (!printsToFile) return void (process.stdout.write(text) || (await once(process.stdout, 'drain')));
  try {
    writeFileSync(process.stdout.fd, text);
  } catch (error) {
    process.stdout.emit('error', error);
  }
}

export async function printPieces(pieces: Iterable<string>): Promise<void> {
  for (const piece of pieces) await print(piece);
}

export function printMessage(message: string): void {
  clearProgress();
  console.error(`speechtree: ${message}`);
}
