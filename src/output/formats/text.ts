import { cleanLines } from '../../parser/clean-stretches.js';
import { cleanWriter } from './clean-writer.js';

export const writer = cleanWriter(() => ({
  add: (stretches) =>
    cleanLines(stretches)
      .map((line) => `${line}\n`)
      .join(''),
}));
