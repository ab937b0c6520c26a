import english from 'zod/v4/locales/en.js';
import type * as z from 'zod/mini';
import { InputError } from './input-error.js';
import { parseJsonValues } from './transcript/json.js';
import { readText } from './read-text.js';

/** Reads a recipe or a model's description. A fault is named with its key. */
export async function readJson<Schema extends z.ZodMiniType>(
  file: string,
  schema: Schema,
): Promise<z.output<Schema>> {
  const [first, second] = parseJsonValues(await readText(file), file);
  if (second)
    throw new InputError('there is more after the end of the JSON', { file, place: `line ${second.line}` });
  const result = schema.safeParse(first?.value, { error: english().localeError });
  if (result.success) return result.data;
  // A misspelt key also leaves the right one missing, and is the cause.
  const { issues } = result.error;
  const { path, message } = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  throw new InputError(message, { file, place: path.join('.') || 'top level' });
}
