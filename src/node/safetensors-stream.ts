import { open } from 'node:fs/promises';
import { InputError } from '../core/input-error.js';
import { decodeTensor, type Entry } from '../core/tensor/safetensors.js';
import type { Values } from '../core/tensor/values.js';

/** The floating-point tensors of a safetensors file, one at a time, for a file too large to hold. */
export async function* streamSafetensors(file: string): AsyncGenerator<[string, Values]> {
  await using handle = await open(file);
  const { size } = await handle.stat();
  const read = async (position: number, length: number): Promise<Buffer> => {
    if (position + length > size) throw new InputError('this is not a whole safetensors file', { file });
    return (await handle.read(Buffer.allocUnsafeSlow(length), 0, length, position)).buffer;
  };
  const headerBytes = Number((await read(0, 8)).readBigUInt64LE());
  const header: Record<string, Entry> = JSON.parse((await read(8, headerBytes)).toString());
  for (const [name, entry] of Object.entries(header)) {
    if (!/^(F32|F16|BF16)$/.test(entry.dtype)) continue;
    const [start, end] = entry.data_offsets;
    yield [name, decodeTensor(await read(8 + headerBytes + start, end - start), entry)];
  }
}
