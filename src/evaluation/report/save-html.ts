import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { InputError } from '../../core/input-error.js';

/** Replaces only an HTML file, so that a slip in the arguments cannot overwrite someone's trees. */
export async function saveHtml(path: string, html: string): Promise<void> {
  if (!/\.html?$/i.test(path) && existsSync(path))
    throw new InputError('it exists and is not an .html file, so it is left alone', { file: path });
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFileAtomic(path, html);
  } catch (error) {
    throw new InputError(`cannot be written: ${(error as NodeJS.ErrnoException).code}`, { file: path });
  }
}
