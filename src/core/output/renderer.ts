import { availableParallelism } from 'node:os';
import { checkAnalyseOptions } from '../parse/analyse.js';
import type { LoadOptions } from '../parse/parser.js';
import { type Parts, type PipelineOptions, type Workers, runPipeline } from '../parse/pipeline.js';
import { type OutputFormat, loadWriter } from './formats.js';
import { Pool } from '../../node/pool/pool.js';
import type { Task } from '../../node/pool/tasks.js';
import type { WriteOptions } from './writer.js';

export interface RendererOptions extends LoadOptions {
  /** How many cores to use. The default is all of them, up to four. */
  readonly threads?: number;
  /** A guess at the work to come. With it the other cores start at once, and not when the work has piled up. */
  readonly expectedWords?: number;
  /** Each call then queues less work at a time, so that a short one does not wait long behind it. */
  readonly isShared?: boolean;
}

export interface RenderOptions extends PipelineOptions, WriteOptions {
  readonly format: OutputFormat;
  /** Whether a table starts with the names of its columns. The default is true. */
  readonly header?: boolean;
}

/** Each core holds a copy of the model, so a large machine is not filled unasked. */
const MAX_DEFAULT_THREADS = 4;
const BATCHES_AHEAD_PER_THREAD = { alone: 6, shared: 3 };

/** Turns transcripts into finished output, on several cores. Calls may overlap, and are then batched together. */
export class Renderer {
  private constructor(
    private readonly pool: Pool,
    readonly language: string,
    private readonly batchesAhead: number,
  ) {}

  static async load(options: RendererOptions = {}): Promise<Renderer> {
    const { model = 'default', threads = Math.min(availableParallelism(), MAX_DEFAULT_THREADS) } = options;
    const pool = new Pool(model, threads);
    pool.prepare(options.expectedWords ?? 0);
    try {
      const ahead = threads * BATCHES_AHEAD_PER_THREAD[options.isShared ? 'shared' : 'alone'];
      return new Renderer(pool, (await pool.model()).language, ahead);
    } catch (error) {
      pool.close();
      throw error;
    }
  }

  get threads(): number {
    return this.pool.threads;
  }

  /** The output in pieces, each as soon as it is final. */
  async *render(parts: Parts, options: RenderOptions): AsyncGenerator<string> {
    checkAnalyseOptions(options);
    const { format, decoder, beamWidth, threshold, removeMarkers, source, width } = options;
    const task: Task = {
      kind: 'write',
      format,
      options: { decoder, beamWidth, threshold, removeMarkers, source, width },
    };
    const output = (await loadWriter(format)).open(options);
    // A recording's frames are too large to send with every batch.
    const isLocal = options.audio !== undefined;
    const workers: Workers<unknown> = {
      language: this.language,
      ahead: this.batchesAhead,
      sentenceEnds: (windows) =>
        this.pool.run({ kind: 'segment' }, windows, isLocal) as Promise<Float32Array[]>,
      finish: (segments) => this.pool.run(task, segments, isLocal),
      onPart: output.expect,
    };
    for await (const pieces of runPipeline(parts, workers, options)) {
      const text = output.add(pieces);
      if (text) yield text;
    }
    const ending = output.end?.();
    if (ending) yield ending;
  }

  /** Stops the other processes, which would keep this one alive. */
  close(): void {
    this.pool.close();
  }
}
