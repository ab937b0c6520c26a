// Runs the graphs on ONNX Runtime's WebAssembly build, on a page's thread or in a Web Worker.
import { setRuntime } from '../core/tensor/runtime.js';
import { createOnnxSession, type OnnxRuntime } from '../core/tensor/onnx-session.js';

/** After this much work the page gets a turn to paint and take input. A turn after every batch would cost time. */
const MAX_BLOCKING_MS = 30;

let lastYield = 0;

/** Through a message, because timers are slowed to one a second in a hidden tab. */
async function yieldToEventLoop(): Promise<void> {
  if (performance.now() - lastYield < MAX_BLOCKING_MS) return;
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
  port1.close();
  lastYield = performance.now();
}

let lastCall: Promise<unknown> = Promise.resolve();

/** A run keeps its arguments on the WebAssembly stack across its own awaits, so two at once overwrite each other's. */
function inTurn<Result>(call: () => Promise<Result>): Promise<Result> {
  const result = lastCall.then(call);
  lastCall = result.catch(() => {});
  return result;
}

/** The runtime fetches its `.wasm` file once, for the first graph. */
export async function useWebAssembly(wasmUrl?: string | URL): Promise<void> {
  const ort = await import('onnxruntime-web/wasm');
  // The batches are too small to share between threads.
  ort.env.wasm.numThreads ??= 1;
  if (wasmUrl !== undefined)
    ort.env.wasm.wasmPaths = { wasm: new URL(wasmUrl, globalThis.location?.href).href };
  setRuntime({
    async createSession(model, options) {
      const run = await inTurn(() => createOnnxSession(ort as unknown as OnnxRuntime, model, options));
      return (feeds) => inTurn(() => run(feeds));
    },
    yieldToEventLoop,
  });
}
