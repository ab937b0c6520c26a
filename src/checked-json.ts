// JSON from outside, checked against a schema.
import { z } from 'zod';
import { InputError } from './input-error.js';

type Where = ConstructorParameters<typeof InputError>[1];

/** The value, if it fits the schema. The message names the first key that does not. */
export function checked<Value>(schema: z.ZodType<Value>, value: unknown, where: Where): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError([z.core.toDotPath(path), message].filter(Boolean).join(': '), where);
}

export function checkedJson<Value>(schema: z.ZodType<Value>, text: string, where: Where): Value {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new InputError(`not JSON: ${(error as Error).message}`, where);
  }
  return checked(schema, json, where);
}
