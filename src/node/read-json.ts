import { checked, type Schema } from '../core/checked-json.js';
import { readText } from './read-text.js';
import { parseJson } from '../core/documents/json.js';

/** Reads a recipe, a manifest or a model's description. */
export async function readJson<Value>(file: string, schema: Schema<Value>): Promise<Value> {
  return checked(schema, parseJson(await readText(file), file), { file });
}
