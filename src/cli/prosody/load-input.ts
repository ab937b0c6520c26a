import type { ReadOptions } from '../../core/documents/read-options.js';
import { readTranscript } from '../../core/documents/read.js';
import type { Transcript } from '../../core/documents/transcript.js';
import { displayName, readText } from '../../node/read-text.js';

/** Unlike the library's `loadTranscript`, this takes all of a command's options. */
export const loadInput = async (path: string, options: ReadOptions): Promise<Transcript> =>
  readTranscript(await readText(path), { ...options, file: displayName(path) });
