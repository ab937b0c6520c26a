// A saved model: a validated description and weights. It never holds a graph, or anything else that runs.
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { InputError } from '../core/input-error.js';
import { readJson } from './read-json.js';
import { decodeSafetensors, encodeSafetensors } from '../core/tensor/safetensors.js';
import type { Weights } from '../core/tensor/values.js';

const FORMAT_VERSION = 1;
const DESCRIPTION_FILE = 'model.json';
export const WEIGHTS_FILE = 'weights.safetensors';

export interface SavedModel<Config> {
  readonly config: Config;
  readonly weights: Weights;
}

export async function readModelFolder<Schema extends z.ZodMiniType>(
  folder: string,
  schema: Schema,
): Promise<SavedModel<z.output<Schema>>> {
  const formatVersion = z.literal(FORMAT_VERSION, `this release reads format version ${FORMAT_VERSION}`);
  const description = await readJson(
    join(folder, DESCRIPTION_FILE),
    z.object({ formatVersion, config: schema }),
  );
  const file = join(folder, WEIGHTS_FILE);
  const bytes = await readFile(file).catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`cannot be read (${error.code})`, { file });
  });
  return {
    config: (description as { config: z.output<Schema> }).config,
    weights: decodeSafetensors(bytes, file).weights,
  };
}

export async function writeModelFolder(
  folder: string,
  { config, weights }: SavedModel<unknown>,
): Promise<void> {
  const { default: writeFileAtomic } = await import('write-file-atomic');
  await mkdir(folder, { recursive: true });
  await writeFileAtomic(join(folder, WEIGHTS_FILE), encodeSafetensors(weights));
  await writeFileAtomic(
    join(folder, DESCRIPTION_FILE),
    `${JSON.stringify({ formatVersion: FORMAT_VERSION, config })}\n`,
  );
}
