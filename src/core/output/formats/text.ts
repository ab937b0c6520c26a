import { cleanLines } from '../../clean/clean-stretches.js';
import { cleanWriter } from './clean-writer.js';

export const writer = cleanWriter(() => ({
  add: (stretches) =>
    cleanLines(stretches)
      .map((line) => `${line}\n`)
      .join(''),
}));
