// Pretrained models, from a folder or from the Hugging Face hub, with their weights under our names.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../input-error.js';
import { decodeSafetensors } from '../tensor/safetensors.js';
import { floats, type Values, type Weights } from '../tensor/values.js';

/** `source` is a folder, or a name on the hub whose files are then kept in the usual cache. */
export async function pretrainedFile(source: string, path: string): Promise<string> {
  if (existsSync(source)) return join(source, path);
  const { downloadFileToCacheDir } = await import('@huggingface/hub');
  try {
    return await downloadFileToCacheDir({ repo: source, path });
  } catch (error) {
    throw new InputError(
      `is not a folder, and ${path} could not be had from the hub (${(error as Error).message})`,
      { file: source },
    );
  }
}

export async function pretrainedJson<Content>(source: string, path: string): Promise<Content> {
  return JSON.parse(await readFile(await pretrainedFile(source, path), 'utf8'));
}

export async function pretrainedWeights(source: string): Promise<Weights> {
  const file = await pretrainedFile(source, 'model.safetensors');
  return decodeSafetensors(await readFile(file), file).weights;
}

/** PyTorch keeps a linear layer's matrix as [outputs, inputs]. */
export function transposed({ dims: [rows, columns], data }: Values): Values {
  const result = floats(columns, rows);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++)
      result.data[column * rows + row] = data[row * columns + column];
  }
  return result;
}
