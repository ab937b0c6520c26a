// Finds, reads and writes the folder of a model of any kind.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type * as z from 'zod/mini';
import { InputError } from '../core/input-error.js';
import {
  DESCRIPTION_FILE,
  readDescription,
  type SavedModel,
  WEIGHTS_FILE,
  withWeightsFrom,
  writeDescription,
} from '../core/model/model-file.js';
import { decodeSafetensors, encodeSafetensors } from '../core/tensor/safetensors.js';
import { packagePath } from './package-path.js';
import { readText } from './read-text.js';
import './runtime.js';
import { writeWhole } from './write-file.js';

/** Their licence forbids commercial use, so the package leaves them out. */
const REPOSITORY_MODELS = ['switchboard', 'switchboard-large'];

/** The folder of one of speechtree's own models, by its name. Anything else is taken as a folder. */
export function modelFolder(nameOrFolder: string): string {
  const own = packagePath(`models/${nameOrFolder}`);
  if (/^[\w-]+$/.test(nameOrFolder) && existsSync(own)) return own;
  if (existsSync(nameOrFolder)) return nameOrFolder;
  if (REPOSITORY_MODELS.includes(nameOrFolder))
    throw new InputError(
      `the model ${nameOrFolder} is for non-commercial use only (CC BY-NC-SA 3.0), so it is not in the package; ` +
        `clone speechtree's repository and give the path of its folder models/${nameOrFolder} as the model`,
    );
  if (nameOrFolder === 'default')
    throw new InputError(
      `the package's models are not at ${packagePath('models')}; in a bundler, mark speechtree as external`,
    );
  return nameOrFolder;
}

export async function readModelFolder<Schema extends z.ZodMiniType>(
  folder: string,
  schema: Schema,
): Promise<SavedModel<z.output<Schema>>> {
  const description = join(folder, DESCRIPTION_FILE);
  const config = readDescription(await readText(description), schema, description);
  const file = join(folder, WEIGHTS_FILE);
  return { config, weights: decodeSafetensors(bytesOf(file), file).weights };
}

/** In one call, since the asynchronous one goes back to the event loop for every half megabyte. */
function bytesOf(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    throw new InputError(`cannot be read (${(error as NodeJS.ErrnoException).code})`, { file });
  }
}

/** Reads a model and builds a tool from it. `build` is also given the path of the weights, for later messages. */
export async function useModelFolder<Schema extends z.ZodMiniType, Tool>(
  folder: string,
  schema: Schema,
  build: (model: SavedModel<z.output<Schema>>, file: string) => Promise<Tool>,
): Promise<Tool> {
  const model = await readModelFolder(folder, schema);
  const file = join(folder, WEIGHTS_FILE);
  return withWeightsFrom(file, () => build(model, file));
}

export async function writeModelFolder(
  folder: string,
  { config, weights }: SavedModel<unknown>,
): Promise<void> {
  await writeWhole(join(folder, WEIGHTS_FILE), Buffer.from(encodeSafetensors(weights).buffer));
  await writeWhole(join(folder, DESCRIPTION_FILE), writeDescription(config));
}
