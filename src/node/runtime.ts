// Importing this makes the native ONNX Runtime run the graphs. The binary is loaded with the first of them.
import { setRuntime } from '../core/tensor/runtime.js';
import { createOnnxSession } from '../core/tensor/onnx-session.js';

setRuntime({
  async createSession(model, options) {
    return createOnnxSession((await import('onnxruntime-node')).default, model, options);
  },
  yieldToEventLoop: () => new Promise(setImmediate),
});
