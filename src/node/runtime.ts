// Importing this makes the native ONNX Runtime run the graphs. The binary is loaded with the first of them.
import { createRequire } from 'node:module';
import { setImmediate } from 'node:timers/promises';
import { isMainThread } from 'node:worker_threads';
import { createOnnxSession } from '../core/tensor/onnx-session.js';
import { setRuntime } from '../core/tensor/runtime.js';

setRuntime({
  createSession: async (model, options) =>
    isMainThread
      ? createOnnxSession(createRequire(import.meta.url)('onnxruntime-node'), model, options)
      : (await import('./remote-runtime.js')).createRemoteSession(model, options),
  yieldToEventLoop: setImmediate,
});
