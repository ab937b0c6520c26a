// JSON from outside, checked against a schema. `parse` loads this, so it takes no more of zod than zod/mini does.
import { toDotPath, type $ZodIssue, type $ZodType } from 'zod/v4/core';
import english from 'zod/v4/locales/en.js';
import type * as z from 'zod/mini';
import { InputError, type Where } from './input-error.js';

/** A schema of zod or of zod/mini. */
export type Schema<Value> = $ZodType<Value> & Pick<z.ZodMiniType<NoInfer<Value>>, 'safeParse'>;

export const IN_ENGLISH = { error: english().localeError };

/** The value, if it fits the schema. The message names a key that does not, and `explain` gives its cause. */
export function checked<Value>(
  schema: Schema<Value>,
  value: unknown,
  where: Where = {},
  explain = ({ message }: $ZodIssue): string => message,
): Value {
  const result = schema.safeParse(value, IN_ENGLISH);
  if (result.success) return result.data;
  // A misspelt key also leaves the right one missing, and is the cause.
  const { issues } = result.error;
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const { shape } = schema as { shape?: object };
  const isTopKey = issue.code === 'unrecognized_keys' && issue.path.length === 0 && shape;
  const cause = explain(issue) + (isTopKey ? `; the keys are ${Object.keys(shape).join(', ')}` : '');
  throw new InputError([toDotPath(issue.path), cause].filter(Boolean).join(': '), where);
}

/** For one line of JSON Lines. */
export function checkedJson<Value>(schema: Schema<Value>, text: string, where: Where): Value {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new InputError(`not JSON: ${(error as Error).message}`, where);
  }
  return checked(schema, json, where);
}
