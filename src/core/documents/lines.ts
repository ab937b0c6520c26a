// The two formats that hold one stretch a line.
import { readJsonStretch } from './formats/jsonl.js';
import { parseJsonValues } from './json.js';
import { MAX_LINE_MEGABYTES, checkSize } from './limits.js';
import type { ReadOptions } from './read-options.js';
import { splitWords } from './stretches.js';
import type { Stretch, Transcript } from './transcript.js';

export type LineFormat = 'jsonl' | 'text';
export const isLineFormat = (format: unknown): format is LineFormat =>
  format === 'jsonl' || format === 'text';

/** Takes text in chunks that may end anywhere, and gives the stretches of the lines that are complete. */
export class LineReader {
  private unfinished = '';
  private afterReturn = false;
  private lineNumber = 1;

  constructor(
    private readonly format: LineFormat,
    private readonly options: ReadOptions,
  ) {}

  *push(chunk: string): Generator<Transcript> {
    if (chunk === '') return;
    const lines = chunk.slice(this.afterReturn && chunk[0] === '\n' ? 1 : 0).split(/\r\n?|\n/);
    this.afterReturn = chunk.endsWith('\r');
    lines[0] = this.unfinished + lines[0];
    this.unfinished = lines.pop() ?? '';
    yield* this.read(lines);
    this.checkLength(this.unfinished);
  }

  *end(): Generator<Transcript> {
    if (this.unfinished !== '') yield* this.read([this.unfinished]);
  }

  private *read(lines: readonly string[]): Generator<Transcript> {
    const { format, options } = this;
    let part: { language?: string; stretches: Stretch[] } = { stretches: [] };
    const finished = (): Transcript[] =>
      part.stretches.length
        ? [{ stretches: part.stretches, format, language: options.assumeLanguage ?? part.language }]
        : [];
    try {
      for (const line of lines) {
        this.checkLength(line);
        // A blank line of text is an empty stretch, so that output can match input line for line.
        if (format === 'text') part.stretches.push({ words: splitWords(line), text: line });
        else {
          for (const json of parseJsonValues(line, options.file, this.lineNumber)) {
            const { language, stretch } = readJsonStretch(json, options.file);
            if (language !== part.language) {
              yield* finished();
              part = { language, stretches: [] };
            }
            part.stretches.push(stretch);
          }
        }
        this.lineNumber++;
      }
    } catch (error) {
      // The lines before a bad one still count.
      yield* finished();
      throw error;
    }
    yield* finished();
  }

  private checkLength(line: string): void {
    checkSize(line, MAX_LINE_MEGABYTES[this.format], {
      file: this.options.file,
      place: `line ${this.lineNumber}`,
    });
  }
}
