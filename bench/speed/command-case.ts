import type { Input } from './inputs.js';
import { measure, type MeasureOptions, speechtree } from './measure.js';
import type { Case, Scale } from './table.js';

/** Times one speechtree command on an input. */
export function timeCommand<Made extends Input>(
  make: (scale: Scale) => Promise<Made>,
  args: (input: Made) => string[],
  options?: MeasureOptions,
): Case['run'] {
  return async (scale) => {
    const input = await make(scale);
    const [name, ...rest] = args(input);
    const timing = await measure([speechtree(name, ...rest)], options);
    // A command that warned may have set the audio aside, and so done less work.
    if (timing.messages) console.error(timing.messages);
    return { ...input, ...timing };
  };
}
