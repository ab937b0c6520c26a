/** Numbers in row-major order. */
export interface Values<Data = Float32Array | Int32Array | Int8Array | Uint8Array> {
  readonly dims: readonly number[];
  readonly data: Data;
}

export type Feeds = Record<string, Values>;

/** Parameters by name. An int8 parameter has its scales beside it, under `scaleName`. */
export type Weights = Map<string, Values>;

export function sizeOf(dims: readonly number[]): number {
  return dims.reduce((product, size) => product * size, 1);
}

export function floats(...dims: number[]): Values<Float32Array> {
  return { dims, data: new Float32Array(sizeOf(dims)) };
}

export function integers(...dims: number[]): Values<Int32Array> {
  return { dims, data: new Int32Array(sizeOf(dims)) };
}
