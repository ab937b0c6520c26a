// The safetensors format: an 8-byte length, a JSON header of that length, then the data.
import { InputError } from '../input-error.js';
import { sizeOf, type Values, type Weights } from './values.js';

const ARRAY_TYPES = { F32: Float32Array, I32: Int32Array, I8: Int8Array };
const LENGTH_BYTES = 8;
const SPACE = 0x20;

export interface Entry {
  readonly dtype: string;
  readonly shape: readonly number[];
  readonly data_offsets: readonly [number, number];
}

export interface WeightFile {
  readonly weights: Weights;
  readonly metadata: Readonly<Record<string, string>>;
}

export function encodeSafetensors(weights: Weights, metadata: WeightFile['metadata'] = {}): Uint8Array {
  const header: Record<string, unknown> = { __metadata__: metadata };
  let offset = 0;
  // Wide types first, so that each array is aligned and can be read in place.
  const arrays = [...weights]
    .map(([name, { dims, data }]) => ({ name, dims, data }))
    .sort((a, b) => b.data.BYTES_PER_ELEMENT - a.data.BYTES_PER_ELEMENT || (a.name < b.name ? -1 : 1))
    .map(({ name, dims, data }) => {
      const dtype = Object.entries(ARRAY_TYPES).find(([, type]) => data instanceof type)?.[0];
      header[name] = { dtype, shape: dims, data_offsets: [offset, (offset += data.byteLength)] };
      return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    });
  const text = new TextEncoder().encode(JSON.stringify(header));
  let at = LENGTH_BYTES + Math.ceil(text.length / 8) * 8;
  const file = new Uint8Array(at + offset).fill(SPACE, LENGTH_BYTES, at);
  new DataView(file.buffer).setBigUint64(0, BigInt(at - LENGTH_BYTES), true);
  file.set(text, LENGTH_BYTES);
  for (const array of arrays) {
    file.set(array, at);
    at += array.length;
  }
  return file;
}

/** Published weights often have 16 bits. A bfloat16 is the upper half of a float32. */
const HALF_TYPES: Record<string, (bits: Uint16Array) => Float32Array> = {
  F16: ({ buffer, byteOffset, length }) => new Float32Array(new Float16Array(buffer, byteOffset, length)),
  BF16(bits) {
    const widened = new Uint32Array(bits);
    for (let index = 0; index < widened.length; index++) widened[index] <<= 16;
    return new Float32Array(widened.buffer);
  },
};

/** One tensor, from its own bytes. It is a view on them where it can be. */
export function decodeTensor(stored: Uint8Array, { dtype, shape }: Entry): Values {
  const isHalf = Object.hasOwn(HALF_TYPES, dtype);
  if (!isHalf && !Object.hasOwn(ARRAY_TYPES, dtype)) throw new Error(`the type ${dtype} is not supported`);
  const type = isHalf ? Uint16Array : ARRAY_TYPES[dtype as keyof typeof ARRAY_TYPES];
  if (stored.length !== sizeOf(shape) * type.BYTES_PER_ELEMENT)
    throw new Error('its size does not match its shape');
  const bytes = stored.byteOffset % type.BYTES_PER_ELEMENT === 0 ? stored : new Uint8Array(stored);
  const data = new type(bytes.buffer as ArrayBuffer, bytes.byteOffset, sizeOf(shape));
  return { dims: shape, data: isHalf ? HALF_TYPES[dtype](data as Uint16Array) : (data as Values['data']) };
}

function readArray(body: Uint8Array, entry: Entry): Values {
  const [start, end] = entry.data_offsets;
  if (!(start >= 0 && end <= body.length)) throw new Error('the file ends before its data does');
  return decodeTensor(body.subarray(start, end), entry);
}

/** The arrays are views on `bytes` where they can be. */
export function decodeSafetensors(bytes: Uint8Array, file: string): WeightFile {
  let place = 'header';
  try {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const bodyStart =
      bytes.length < LENGTH_BYTES ? Infinity : LENGTH_BYTES + Number(view.getBigUint64(0, true));
    if (bodyStart > bytes.length) throw new Error('this is not a whole safetensors file');
    const { __metadata__: metadata = {}, ...entries } = JSON.parse(
      new TextDecoder().decode(bytes.subarray(LENGTH_BYTES, bodyStart)),
    );
    const weights: Weights = new Map();
    for (const [name, entry] of Object.entries<Entry>(entries)) {
      place = `tensor ${name}`;
      // Published BERT files keep a list of positions, which is not a weight.
      if (entry.dtype !== 'I64') weights.set(name, readArray(bytes.subarray(bodyStart), entry));
    }
    return { weights, metadata };
  } catch (error) {
    throw new InputError((error as Error).message, { file, place });
  }
}
