// What the page asks of its parsing worker. The worker keeps nothing but the model.
import { proxy } from 'comlink';
import {
  type ParseOptions,
  type Parser,
  type ReadOptions,
  type Sentence,
  toTranscript,
  type Transcript,
} from '../index.js';

/** The page pulls the batches, so the work stops when it stops asking. */
export interface Run {
  /** Undefined after the last batch. */
  next(): Promise<{ sentences: readonly Sentence[]; warnings: string[] } | undefined>;
}

export type OnBytes = (done: number, total: number) => void;

export class ParseApi {
  private parser?: Parser;

  constructor(private readonly loadParser: (onBytes: OnBytes) => Promise<Parser>) {}

  async load(onBytes: OnBytes): Promise<void> {
    this.parser = await this.loadParser(onBytes);
  }

  async read(content: Blob, options: ReadOptions): Promise<Transcript> {
    const isZipped = /\.gz$/i.test(options.file ?? '');
    const stream = isZipped
      ? content.stream().pipeThrough(new DecompressionStream('gzip'))
      : content.stream();
    const bytes = await new Response(stream).arrayBuffer().catch(() => {
      throw new Error(`${options.file}: cannot be ${isZipped ? 'unpacked' : 'read'}`);
    });
    return toTranscript(bytes, options);
  }

  parse(transcript: Transcript, options: ParseOptions): Run {
    const warnings: string[] = [];
    const batches = (this.parser as Parser).batches(transcript, {
      ...options,
      onWarning: (text) => warnings.push(text),
    });
    return proxy({
      async next() {
        const { done, value } = await batches.next();
        return done ? undefined : { sentences: value, warnings };
      },
    });
  }
}
