// The two formats that hold one stretch a line.
import { JsonLineReader } from './formats/jsonl.js';
import { TextReader } from './formats/text.js';
import { MAX_LINE_MEGABYTES, checkSize } from './limits.js';
import { declaredOrAssumed, type ReaderOptions } from './read-options.js';
import type { Stretch, Transcript } from './transcript.js';

export type LineFormat = 'jsonl' | 'text';
export const isLineFormat = (format: unknown): format is LineFormat =>
  format === 'jsonl' || format === 'text';

/** Takes text in chunks that may end anywhere, and gives the stretches of the lines that are complete. */
export class LineReader {
  private unfinished = '';
  private endsInReturn = false;
  private lineNumber = 1;
  private offset = 0;
  private readonly text: TextReader;
  private readonly json: JsonLineReader;

  constructor(
    private readonly format: LineFormat,
    private readonly options: ReaderOptions,
  ) {
    this.text = new TextReader(options.locates ?? true);
    this.json = new JsonLineReader(options);
  }

  *push(chunk: string): Generator<Transcript> {
    if (chunk === '') return;
    // A carriage return at the very end may be half of a line end, so it waits for the next chunk.
    const pieces = (this.endsInReturn ? `\r${chunk}` : chunk).split(/(\r\n|\r(?!$)|\n)/);
    pieces[0] = this.unfinished.slice(0, this.endsInReturn ? -1 : undefined) + pieces[0];
    this.endsInReturn = chunk.endsWith('\r');
    this.unfinished = pieces.pop() ?? '';
    yield* this.read(pieces, false);
    this.checkLength(this.unfinished);
  }

  *end(): Generator<Transcript> {
    const lineEnd = this.endsInReturn ? '\r' : '';
    yield* this.read(this.unfinished ? [this.unfinished.replace(/\r$/, ''), lineEnd] : [], true);
  }

  /** `pieces` are lines and their ends in turn. */
  private *read(pieces: readonly string[], isLast: boolean): Generator<Transcript> {
    const { format, options } = this;
    let part = { language: undefined as string | undefined, stretches: [] as Stretch[], text: '' };
    const finished = (): Transcript[] => {
      const { language, stretches, text } = part;
      if (stretches.length === 0 && text === '') return [];
      return [
        { stretches, format, ...declaredOrAssumed(language, options), ...(text && { source: { text } }) },
      ];
    };
    try {
      for (let position = 0; position < pieces.length; position += 2) {
        const line = { text: pieces[position], lineEnd: pieces[position + 1], offset: this.offset };
        this.checkLength(line.text);
        if (format === 'text') part.stretches.push(...this.text.add(line));
        else {
          const { language = part.language, stretches } = this.json.read(line, this.lineNumber);
          if (language !== part.language) {
            yield* finished();
            part = { language, stretches: [], text: '' };
          }
          for (const stretch of stretches) part.stretches.push(stretch);
          if (options.locates ?? true) part.text += line.text + line.lineEnd;
        }
        this.lineNumber++;
        this.offset += line.text.length + line.lineEnd.length;
      }
    } catch (error) {
      // The lines before a bad one still count.
      part.stretches.push(...this.text.end());
      yield* finished();
      throw error;
    }
    if (isLast) part.stretches.push(...this.text.end());
    yield* finished();
  }

  private checkLength(line: string): void {
    checkSize(line, MAX_LINE_MEGABYTES[this.format], {
      file: this.options.file,
      place: `line ${this.lineNumber}`,
    });
  }
}

/** The parts of one document as one transcript. */
export function joinParts(parts: readonly Transcript[]): Transcript {
  if (parts.length === 1) return parts[0];
  const text = parts.map(({ source }) => source?.text ?? '').join('');
  return {
    ...(parts.find(({ language }) => language) ?? parts[0]),
    stretches: parts.flatMap(({ stretches }) => stretches),
    ...(text && { source: { text } }),
  };
}
