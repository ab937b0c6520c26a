// Importing this makes the native ONNX Runtime run the graphs. The binary is loaded with the first of them.
import { isMainThread } from 'node:worker_threads';
import { createOnnxSession, type OnnxRuntime } from '../core/tensor/onnx-session.js';
import { setRuntime } from '../core/tensor/runtime.js';

/** Node gives this CommonJS package as the default export, and tsx as the module itself. */
const loadNative = (): Promise<OnnxRuntime> =>
  import('onnxruntime-node').then((loaded) => loaded.default ?? loaded);

setRuntime({
  createSession: async (model, options) =>
    isMainThread
      ? createOnnxSession(await loadNative(), model, options)
      : (await import('./remote-runtime.js')).createRemoteSession(model, options),
  yieldToEventLoop: () => new Promise(setImmediate),
});
