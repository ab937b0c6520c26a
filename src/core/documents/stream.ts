import { MAX_DOCUMENT_MEGABYTES, checkSize } from './limits.js';
import { isLineFormat, LineReader } from './lines.js';
import type { ReaderOptions } from './read-options.js';
import { couldBePreamble, HEAD_LINES, headLines, recogniseFormat } from './recognise.js';
import type { Transcript } from './transcript.js';

/** Endless blank lines must not keep the format undecided. */
const MAX_HEAD_LENGTH = 2 ** 16;

/**
 * A transcript in parts. JSON Lines and plain text come as their lines arrive, in bounded memory and
 * without loading the other readers. Any other format is one part, at the end.
 */
export async function* streamTranscript(
  chunks: AsyncIterable<string> | Iterable<string>,
  options: ReaderOptions = {},
): AsyncGenerator<Transcript> {
  const { file, from } = options;
  let reader = isLineFormat(from) ? new LineReader(from, options) : undefined;
  let undecided = from === undefined;
  let held = '';
  for await (const chunk of chunks) {
    if (reader) {
      yield* reader.push(chunk);
      continue;
    }
    held += chunk;
    checkSize(held, MAX_DOCUMENT_MEGABYTES, { file });
    if (!undecided || !/[\r\n]/.test(chunk)) continue;
    const complete = held.slice(0, held.length - chunk.length + lastLineEnd(chunk));
    const lines = headLines(complete);
    undecided = lines.length < HEAD_LINES && complete.length < MAX_HEAD_LENGTH;
    // XML's first line does not show whether it is ELAN's.
    if (undecided && /^\s*<\?xml/.test(complete)) continue;
    const format = recogniseFormat(complete, options);
    if (!isLineFormat(format) || (format === 'text' && undecided && lines.every(couldBePreamble))) continue;
    reader = new LineReader(format, options);
    yield* reader.push(held);
    held = '';
  }

  if (!reader) {
    const format = from ?? recogniseFormat(held, options);
    if (!isLineFormat(format)) {
      const { readDocument } = await import('./read.js');
      return yield readDocument(held, format, options);
    }
    reader = new LineReader(format, options);
    yield* reader.push(held);
  }
  yield* reader.end();
}

const lastLineEnd = (text: string): number => Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r'));
