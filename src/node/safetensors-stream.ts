import { open } from 'node:fs/promises';
import { InputError } from '../core/input-error.js';
import { sizeOf, type Values } from '../core/tensor/values.js';

type Header = Record<string, { dtype: string; shape: number[]; data_offsets: [number, number] }>;

/** The float32 tensors of a safetensors file, one at a time, for a file too large to hold. */
export async function* streamSafetensors(file: string): AsyncGenerator<[string, Values]> {
  const handle = await open(file);
  try {
    const { size } = await handle.stat();
    const read = async (position: number, length: number): Promise<Buffer> => {
      if (position + length > size) throw new InputError('this is not a whole safetensors file', { file });
      return (await handle.read(Buffer.allocUnsafeSlow(length), 0, length, position)).buffer;
    };
    const headerBytes = Number((await read(0, 8)).readBigUInt64LE());
    const header: Header = JSON.parse((await read(8, headerBytes)).toString());
    for (const [name, { dtype, shape, data_offsets: offsets }] of Object.entries(header)) {
      if (dtype !== 'F32') continue;
      const bytes = await read(8 + headerBytes + offsets[0], sizeOf(shape) * Float32Array.BYTES_PER_ELEMENT);
      yield [name, { dims: shape, data: new Float32Array(bytes.buffer) }];
    }
  } finally {
    await handle.close();
  }
}
