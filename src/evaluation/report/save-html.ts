import { readFile } from 'node:fs/promises';
import { InputError } from '../../core/input-error.js';
import { writeWhole } from '../../node/write-file.js';

const REPORT = /^<!doctype html>[^]{0,2000}<title>Parse report: /i;

/** Unless forced, it replaces only an earlier report, so that a slip in the arguments cannot overwrite someone's file. */
export async function saveHtml(path: string, html: string, force = false): Promise<void> {
  const existing = await readFile(path, 'latin1').catch(() => '');
  if (existing !== '' && !force && !REPORT.test(existing))
    throw new InputError('it exists and is no report, so it is left alone; --force replaces it', {
      file: path,
    });
  try {
    await writeWhole(path, html);
  } catch (error) {
    throw new InputError(`cannot be written: ${(error as NodeJS.ErrnoException).code}`, { file: path });
  }
}
