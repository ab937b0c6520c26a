import { mkdir, open, rename, rm, unlink, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

type Data = string | Uint8Array;

/**
 * Writes a file whole or not at all; a write that falls short is an error. `beforeNaming` runs when all is on the disk.
 * The temporary name is fixed, so that a rerun takes over whatever a killed run left behind.
 */
export async function writeWhole(
  path: string,
  data: Data | AsyncIterable<Data>,
  beforeNaming?: () => Promise<void>,
): Promise<void> {
  const partial = join(dirname(path), `.${basename(path)}.partial`);
  await mkdir(dirname(path), { recursive: true });
  // It is made afresh, since a link by that name would lead the writing elsewhere.
  await unlink(partial).catch(() => {});
  const file = await open(partial, 'wx');
  try {
    await writeFile(file, data)
      .then(() => file.datasync())
      .finally(() => file.close());
    await beforeNaming?.();
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true });
    throw error;
  }
}
