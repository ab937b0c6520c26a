// Pretrained models, from a folder or from the Hugging Face hub, with their weights under our names.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseJson } from '../core/documents/json.js';
import { InputError } from '../core/input-error.js';
import { decodeSafetensors } from '../core/tensor/safetensors.js';
import { floats, type Values, type Weights } from '../core/tensor/values.js';
import { hubFile, type OnBytes } from './hub-download.js';
import './runtime.js';

const HUB_NAME = /^((?:\w[\w.-]*\/)?\w[\w.-]*)(?:@(\w[\w.-]*))?$/;

/** `source` is a folder, or `NAME` or `NAME@REVISION` on the hub, whose files are then kept in the Hugging Face cache. */
export async function pretrainedFile(source: string, path: string, onBytes?: OnBytes): Promise<string> {
  if (existsSync(source)) {
    if (existsSync(join(source, path))) return join(source, path);
    throw new InputError(`holds no ${path}`, { file: source });
  }
  const [, name, revision = 'main'] = HUB_NAME.exec(source) ?? [];
  if (!name) throw new InputError('no such folder', { file: source });
  try {
    return await hubFile({ name, revision, path }, onBytes);
  } catch (error) {
    const cause = `is not a folder, and ${path} could not be had from the hub (${(error as Error).message})`;
    throw new InputError(cause, { file: source });
  }
}

export async function pretrainedJson<Content>(source: string, path: string): Promise<Content> {
  const file = await pretrainedFile(source, path);
  return parseJson(await readFile(file, 'utf8'), file) as Content;
}

export async function pretrainedWeights(source: string): Promise<Weights> {
  const file = await pretrainedFile(source, 'model.safetensors');
  return decodeSafetensors(await readFile(file), file).weights;
}

const TRANSPOSED_AT_ONCE = 8;

/** PyTorch keeps a linear layer's matrix as [outputs, inputs]. */
export function transposed({ dims: [rows, columns], data }: Values): Values {
  const result = floats(columns, rows);
  const target = result.data;
  // A few rows at a time, so that both the reads and the writes stay in the cache.
  for (let first = 0; first < rows; first += TRANSPOSED_AT_ONCE) {
    const end = Math.min(rows, first + TRANSPOSED_AT_ONCE);
    for (let column = 0; column < columns; column++)
      for (let row = first; row < end; row++) target[column * rows + row] = data[row * columns + column];
  }
  return result;
}
