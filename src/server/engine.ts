import type { PooledRenderer } from '../node/renderer.js';

export interface Engine {
  readonly renderer: PooledRenderer;
  /** The model that finds missing word times in a recording. */
  readonly aligner?: string;
}
