// The library's way in to the readers, which are loaded only when they are first needed.
import { displayName, readText } from './read-text.js';
import type { ReadOptions } from '../core/documents/read-options.js';
import type { Transcript } from '../core/documents/transcript.js';

/** Reads a file in any of the formats. */
export async function loadTranscript(path: string, options: ReadOptions = {}): Promise<Transcript> {
  return toTranscript(await readText(path), { file: displayName(path), ...options });
}

/** Reads the text of such a file, or a recogniser's response as an object. */
export async function toTranscript(content: string | object, options: ReadOptions = {}): Promise<Transcript> {
  const { readTranscript } = await import('../core/documents/read.js');
  return readTranscript(typeof content === 'string' ? content : JSON.stringify(content), options);
}
