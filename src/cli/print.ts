import { once } from 'node:events';
import { clearProgress } from './progress.js';

/** Writes to standard output, and waits if its reader has fallen behind. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

export async function printPieces(pieces: Iterable<string>): Promise<void> {
  for (const piece of pieces) await print(piece);
}

export function printMessage(message: string): void {
  clearProgress();
  console.error(`speechtree: ${message}`);
}
