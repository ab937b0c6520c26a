import { displayName, readText } from './read-text.js';
import type { ReadOptions } from '../core/documents/read-options.js';
import type { Transcript } from '../core/documents/transcript.js';
import { toTranscript, READ_OPTIONS } from '../core/to-transcript.js';
import { checkOptions } from '../core/check-options.js';

/** Reads a file in any of the formats. */
export async function loadTranscript(path: string, options: ReadOptions = {}): Promise<Transcript> {
  checkOptions(options, READ_OPTIONS);
  return toTranscript(await readText(path, { encoding: options.encoding, isTranscript: true }), {
    file: displayName(path),
    ...options,
  });
}
