import { InputError } from './input-error.js';

/** Every key of an options type. The compiler then notices an option that is missing from the list. */
export type OptionNames<Options> = Readonly<Record<keyof Options, true>>;

/** Refuses a misspelt option, which would otherwise leave its default in force without a word. */
export function checkOptions(options: unknown, known: Readonly<Record<string, true>>): void {
  // `paths.map(loadTranscript)` passes each path's index here.
  if (Number.isInteger(options)) return;
  if (typeof options !== 'object' || options === null || Array.isArray(options))
    throw new InputError('the options must be an object');
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(known, name));
  if (unknown !== undefined)
    throw new InputError(`unknown option "${unknown}"; the options are ${Object.keys(known).join(', ')}`);
}

/** A function for the library's users. Our own code calls `call` itself, and may hand it a wider set of options. */
export function withKnownOptions<Args extends unknown[], Result, Position extends number>(
  call: (...args: Args) => Result,
  position: Position,
  known: OptionNames<NonNullable<Args[Position]>>,
): (...args: Args) => Result {
  const checked = (...args: Args): Result => {
    checkOptions(args[position] ?? {}, known);
    return call(...args);
  };
  // An async function reports a fault by rejecting, and not by throwing.
  const isAsync = call.constructor.name === 'AsyncFunction';
  return isAsync ? (...args) => (async () => checked(...args))() as Result : checked;
}
