// The Python process of gpu/serve.py, and the messages that it takes.
import { spawn } from 'node:child_process';
import { decodeSafetensors, encodeSafetensors } from '../../core/tensor/safetensors.js';
import type { Weights } from '../../core/tensor/values.js';
import { packagePath } from '../../node/package-path.js';

const LENGTH_BYTES = 8;

export interface TorchProcess {
  /** Only one call may be open at a time. */
  call(call: string, settings?: object, tensors?: Weights): Promise<Weights>;
  close(): void;
}

export function startTorch(python: string): TorchProcess {
  const child = spawn(python, ['-B', packagePath('gpu/serve.py')], { stdio: ['pipe', 'pipe', 'inherit'] });
  let cause = 'it stopped';
  child.on('error', ({ message }) => (cause = message));
  // A broken pipe shows as the end of the answers.
  child.stdin.on('error', () => {});
  const chunks: AsyncIterator<Buffer> = child.stdout[Symbol.asyncIterator]();

  async function answer(): Promise<Buffer> {
    const parts: Buffer[] = [];
    for (let [received, wanted] = [0, Infinity]; received < wanted;) {
      const { done, value } = await chunks.next();
      if (done) throw new Error(`--gpu needs ${python} with torch, onnx and safetensors, and ${cause}`);
      parts.push(value);
      received += value.length;
      if (wanted === Infinity && received >= LENGTH_BYTES)
        wanted = LENGTH_BYTES + Buffer.concat(parts, LENGTH_BYTES).readUInt32LE(4);
    }
    return Buffer.concat(parts).subarray(LENGTH_BYTES);
  }

  return {
    async call(call, settings, tensors = new Map()) {
      const parts = [Buffer.from(JSON.stringify({ call, ...settings })), encodeSafetensors(tensors)];
      const lengths = new Uint8Array(Uint32Array.from(parts, ({ length }) => length).buffer);
      for (const part of [lengths, ...parts]) child.stdin.write(part);
      return decodeSafetensors(await answer(), python).weights;
    },
    close() {
      child.stdin.end();
      child.stdout.destroy();
    },
  };
}
