import { InputError } from '../core/input-error.js';
import { displayName } from '../node/read-text.js';
import type { Terminal } from '../node/render-file.js';
import { print, printMessage } from './print.js';
import { showProgress } from './progress.js';

export async function reporting(path: string, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    const { message } = error as Error;
    printMessage(error instanceof InputError ? message : `${displayName(path)}: ${message}`);
    process.exitCode = 1;
  }
}

export const terminal: Terminal = {
  columns: process.stdout.columns,
  print,
  printMessage,
  warn: (message) => printMessage(`warning: ${message}`),
  showProgress,
  reporting,
};
