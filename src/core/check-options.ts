import { InputError } from './input-error.js';

/** Every key of an options type. The compiler then notices an option that is missing from the list. */
export type OptionNames<Options> = Readonly<Record<keyof Options, true>>;

/** Refuses a misspelt option, which would otherwise leave its default in force without a word. */
export function checkOptions(options: unknown, known: Readonly<Record<string, true>>): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options))
    throw new InputError('the options must be an object');
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(known, name));
  if (unknown !== undefined)
    throw new InputError(`unknown option "${unknown}"; the options are ${Object.keys(known).join(', ')}`);
}
