// What runs the graphs. Each platform passes its own in: see node/runtime.ts and web/runtime.ts.
import type { Feeds } from './values.js';

export interface RuntimeOptions {
  /** In place of the platform's own. */
  readonly runtime?: Pick<Runtime, 'createSession'>;
  readonly threads?: number;
  /** Skips the runtime's rewriting of the graph, which takes longer than it saves on a small one. */
  readonly startsQuickly?: boolean;
}

/** Runs one loaded graph. Inputs and outputs go by their names in the graph. */
export type Session = (feeds: Feeds) => Promise<Feeds>;

export interface Runtime {
  /** `model` is the bytes of an ONNX model. */
  createSession(model: Uint8Array, options: RuntimeOptions): Promise<Session>;
  /** Lets input, output and painting go on between two batches, since a session blocks its thread. */
  yieldToEventLoop(): Promise<void>;
}

let current: Runtime | undefined;

export function setRuntime(runtime: Runtime): void {
  current = runtime;
}

export function getRuntime(): Runtime {
  if (!current) throw new Error('no runtime is set; import node/runtime.js or web/runtime.js first');
  return current;
}
