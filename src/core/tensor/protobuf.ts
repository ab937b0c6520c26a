// Writes the Protocol Buffers wire format. A library for this would add 8 KB to the browser's script.

/** A plain number is an integer. A list repeats its field. */
type Value = number | string | Uint8Array | { readonly float: number } | Message;
export interface Message {
  readonly [field: number]: Value | readonly Value[] | undefined;
}

const WIRE_TYPES = { varint: 0, delimited: 2, fixed32: 5 };
const utf8 = new TextEncoder();

/** Single bytes, and runs of them that are not copied until the end, since weights are large. */
type Chunk = number | Uint8Array;

const lengthOf = (chunks: readonly Chunk[]): number =>
  chunks.reduce<number>((sum, chunk) => sum + (typeof chunk === 'number' ? 1 : chunk.length), 0);

/** Seven bits a byte, the lowest first. A negative number is its 64-bit two's complement. */
function varint(value: number): number[] {
  if (value >= 0 && value < 0x80) return [value];
  const bytes: number[] = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest >= 0x80n; rest >>= 7n) bytes.push(Number(rest & 0x7fn) | 0x80);
  return [...bytes, Number(rest)];
}

function contentOf(value: Value): [wireType: number, content: Chunk[]] {
  if (typeof value === 'number') return [WIRE_TYPES.varint, varint(value)];
  if (typeof value === 'string') return [WIRE_TYPES.delimited, [utf8.encode(value)]];
  if (value instanceof Uint8Array) return [WIRE_TYPES.delimited, [value]];
  if ('float' in value) return [WIRE_TYPES.fixed32, [new Uint8Array(Float32Array.of(value.float).buffer)]];
  return [WIRE_TYPES.delimited, chunksOf(value)];
}

function chunksOf(message: Message): Chunk[] {
  const chunks: Chunk[] = [];
  for (const [field, values] of Object.entries(message))
    for (const value of Array.isArray(values) ? values : values === undefined ? [] : [values]) {
      const [wireType, content] = contentOf(value);
      chunks.push(...varint((Number(field) << 3) | wireType));
      if (wireType === WIRE_TYPES.delimited) chunks.push(...varint(lengthOf(content)));
      for (const chunk of content) chunks.push(chunk);
    }
  return chunks;
}

export function encodeMessage(message: Message): Uint8Array {
  const chunks = chunksOf(message);
  const bytes = new Uint8Array(lengthOf(chunks));
  let at = 0;
  for (const chunk of chunks) {
    if (typeof chunk === 'number') bytes[at++] = chunk;
    else bytes.set(chunk, (at += chunk.length) - chunk.length);
  }
  return bytes;
}
