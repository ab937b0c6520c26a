import type { ReadOptions } from './read-options.js';
import { readTranscript } from './read.js';
import type { Transcript } from './transcript.js';

/** A transcript in parts, as its text arrives. */
export async function* streamTranscript(
  chunks: AsyncIterable<string>,
  options: ReadOptions = {},
): AsyncGenerator<Transcript> {
  let text = '';
  for await (const chunk of chunks) text += chunk;
  yield readTranscript(text, options);
}
