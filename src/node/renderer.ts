import { availableParallelism } from 'node:os';
import type { SpeechModel } from '../core/model/analysis.js';
import { Renderer, type RenderPlatform } from '../core/output/renderer.js';
import { localEngine } from '../core/output/tasks.js';
import { Pool, type PoolOptions } from './pool/pool.js';

export interface RendererOptions extends Partial<PoolOptions> {
  /** A guess at the work to come. With it the other cores start at once, and not when the work has piled up. */
  readonly expectedWords?: number;
}

/** Each core holds a copy of the model, so a large machine is not filled unasked. */
const MAX_DEFAULT_THREADS = 4;

const platformOn = (processes: number): RenderPlatform => ({
  attachAudio: async (...input) =>
    (await import('./audio/attach-recording.js')).attachAudio(...input, processes),
  loadIdentifier: async () => (await import('eld/extrasmall')).eld,
  loadEditor: async () => (await import('../core/documents/read.js')).editDocument,
});

/** A renderer that works on the calling thread alone. */
export const localRenderer = (model: SpeechModel): Renderer =>
  new Renderer(localEngine(model), platformOn(1));

/** A renderer on several cores, which batches overlapping calls together. */
export class PooledRenderer extends Renderer {
  private constructor(
    readonly pool: Pool,
    isShared = false,
  ) {
    // Callers that share a pool would each start processes of their own.
    super(pool, platformOn(isShared ? 1 : pool.threads));
  }

  static async load(options: RendererOptions = {}): Promise<PooledRenderer> {
    const { model = 'default', threads = Math.min(availableParallelism(), MAX_DEFAULT_THREADS) } = options;
    return new PooledRenderer(
      await Pool.start({ ...options, model, threads }, options.expectedWords ?? 0),
      options.isShared,
    );
  }
}
