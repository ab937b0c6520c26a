import { InputError } from '../../input-error.js';
import type { Stretch } from '../transcript.js';

export function readJsonLine(line: string, lineNumber: number, file?: string): Stretch {
  const where = { file, place: `line ${lineNumber}` };
  let stretch;
  try {
    stretch = JSON.parse(line);
  } catch {
    throw new InputError('not valid JSON', where);
  }
  if (!Array.isArray(stretch?.words)) throw new InputError('no list of "words"', where);
  return stretch;
}
