import { join } from 'node:path';
import type * as z from 'zod/mini';
import { InputError } from '../core/input-error.js';
import { readModelFolder, type SavedModel, WEIGHTS_FILE } from '../node/model-folder.js';
import { WeightError } from '../core/tensor/graph.js';

/** Builds a tool from a saved model. Weights that do not fit its description are the file's fault. */
export async function useModelFolder<Schema extends z.ZodMiniType, Tool>(
  folder: string,
  schema: Schema,
  build: (model: SavedModel<z.output<Schema>>) => Promise<Tool>,
): Promise<Tool> {
  return build(await readModelFolder(folder, schema)).catch((error) => {
    throw error instanceof WeightError
      ? new InputError(error.message, { file: join(folder, WEIGHTS_FILE) })
      : error;
  });
}
