// A saved model: a validated description and weights. It never holds a graph, or anything else that runs.
import * as z from 'zod/mini';
import { checked } from '../checked-json.js';
import { parseJson } from '../documents/json.js';
import { InputError } from '../input-error.js';
import { WeightError } from '../tensor/graph.js';
import type { Weights } from '../tensor/values.js';

const FORMAT_VERSION = 1;
export const DESCRIPTION_FILE = 'model.json';
export const WEIGHTS_FILE = 'weights.safetensors';

export interface SavedModel<Config> {
  readonly config: Config;
  readonly weights: Weights;
}

export function readDescription<Schema extends z.ZodMiniType>(
  text: string,
  schema: Schema,
  file: string,
): z.output<Schema> {
  const formatVersion = z.literal(FORMAT_VERSION, `this release reads format version ${FORMAT_VERSION}`);
  const description = checked(z.object({ formatVersion, config: schema }), parseJson(text, file), { file });
  return (description as { config: z.output<Schema> }).config;
}

export const writeDescription = (config: unknown): string =>
  `${JSON.stringify({ formatVersion: FORMAT_VERSION, config })}\n`;

/** Builds graphs from the weights in `file`. Weights that do not fit their description are that file's fault. */
export async function withWeightsFrom<Built>(
  file: string | undefined,
  build: () => Promise<Built>,
): Promise<Built> {
  try {
    return await build();
  } catch (error) {
    throw error instanceof WeightError ? new InputError(error.message, { file }) : error;
  }
}
