import type * as onnx from 'onnxruntime-common';
import type { RuntimeOptions, Session } from './runtime.js';
import type { Feeds } from './values.js';

/** The part that ONNX Runtime's native and WebAssembly builds share. */
export type OnnxRuntime = Pick<typeof onnx, 'InferenceSession' | 'Tensor'>;

const SILENT_BELOW_FATAL = 4;

export async function createOnnxSession(
  { InferenceSession, Tensor }: OnnxRuntime,
  model: Uint8Array,
  { threads = 1, startsQuickly = false }: RuntimeOptions,
): Promise<Session> {
  const session = await InferenceSession.create(model, {
    graphOptimizationLevel: startsQuickly ? 'disabled' : 'all',
    intraOpNumThreads: threads,
    // A pattern is kept for every input shape ever seen, and batches have too many shapes.
    enableMemPattern: false,
    logSeverityLevel: SILENT_BELOW_FATAL,
  });
  return (feeds) => {
    const tensors: Record<string, onnx.Tensor> = {};
    for (const name in feeds) {
      const values = feeds[name];
      tensors[name] =
        values instanceof Tensor ? values : new Tensor(values.data as Float32Array, values.dims);
    }
    return session.run(tensors) as Promise<Feeds>;
  };
}
