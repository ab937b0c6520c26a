// The library's way in to the readers, which are loaded only when they are first needed.
import { checkOptions, type OptionNames } from './check-options.js';
import { decodeText } from './documents/decode-text.js';
import type { ReadOptions } from './documents/read-options.js';
import type { Transcript } from './documents/transcript.js';

export const READ_OPTIONS: OptionNames<ReadOptions> = {
  file: true,
  from: true,
  tier: true,
  column: true,
  encoding: true,
  assumeLanguage: true,
};

/** Reads a file's text or bytes in any of the formats, or a recogniser's response as an object. */
export async function toTranscript(
  content: string | Uint8Array | ArrayBuffer | object,
  options: ReadOptions = {},
): Promise<Transcript> {
  checkOptions(options, READ_OPTIONS);
  const { readTranscript } = await import('./documents/read.js');
  return readTranscript(await textOf(content, options), options);
}

async function textOf(content: string | object, { file, encoding }: ReadOptions): Promise<string> {
  if (typeof content === 'string') return content;
  if (!(content instanceof ArrayBuffer || content instanceof Uint8Array)) return JSON.stringify(content);
  let text = '';
  for await (const piece of decodeText([new Uint8Array(content)], file, { encoding, isTranscript: true }))
    text += piece;
  return text;
}
