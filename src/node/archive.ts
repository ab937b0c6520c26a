// A folder in and a folder out: which files to read, where each one's output goes, and how it gets there whole.
import { mkdir, open, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { InputError } from '../core/input-error.js';

export interface InputFile {
  readonly path: string;
  /** Its path below the folder that was named, or its bare name. */
  readonly name: string;
}

/** Part `index` of `count`. Indexes may run from 0 or from 1, as the scheduler prefers. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

/** Recordings often lie beside their transcripts. */
const RECORDING = /\.(wav|flac|mp3|m4a|aac|ogg|opus|sph|aiff?|wma|mp4|mkv|mov|webm|avi)$/i;

async function filesBelow(folder: string, outFolder: string | undefined): Promise<string[]> {
  const found: string[][] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.name.startsWith('.') || RECORDING.test(entry.name) || resolve(path) === outFolder) continue;
    found.push(entry.isDirectory() ? await filesBelow(path, outFolder) : [path]);
  }
  return found.flat();
}

/** The files, and those below the folders, in an order that is the same on every machine. */
export async function listInputs(paths: readonly string[], out?: string): Promise<InputFile[]> {
  const outFolder = out === undefined ? undefined : resolve(out);
  const found: InputFile[][] = [];
  for (const path of paths) {
    // A path that cannot be read is reported in its turn, and does not stop the others.
    const isFolder = path !== '-' && (await stat(path).catch(() => null))?.isDirectory();
    if (isFolder && resolve(path) === outFolder)
      throw new InputError('the output needs a folder of its own, or the next run would read it', {
        file: path,
      });
    const below = isFolder ? (await filesBelow(path, outFolder)).sort() : undefined;
    if (below?.length === 0) throw new InputError('no transcripts in this folder', { file: path });
    found.push(
      below?.map((file) => ({ path: file, name: relative(path, file) })) ?? [{ path, name: basename(path) }],
    );
  }
  return found.flat();
}

export function inShard<Item>(
  items: readonly Item[],
  { index, count }: Shard = { index: 1, count: 1 },
): Item[] {
  return items.filter((_, position) => (position + 1) % count === index % count);
}

/** `call.json` gives `call.jsonl`. Beside a `call.srt`, each keeps its own extension too. */
export function outputPaths(inputs: readonly InputFile[], out: string, extension: string): string[] {
  const stems = inputs.map(({ name }) => name.replace(/(?<=[^\\/])(\.[^.\\/]+)?(\.gz)?$/i, ''));
  const stemCounts = new Map<string, number>();
  for (const stem of stems) stemCounts.set(stem.toLowerCase(), (stemCounts.get(stem.toLowerCase()) ?? 0) + 1);
  const sources = new Set(inputs.map(({ path }) => resolve(path)));
  const takenBy = new Map<string, string>();
  return inputs.map(({ path, name }, position) => {
    if (path === '-')
      throw new InputError(
        'standard input has no name to give its output; redirect it instead of using --out',
      );
    const target = join(
      out,
      (stemCounts.get(stems[position].toLowerCase()) === 1 ? stems[position] : name) + extension,
    );
    if (sources.has(resolve(target)))
      throw new InputError(`its output would overwrite the input ${target}`, { file: path });
    const rival = takenBy.get(target);
    if (rival)
      throw new InputError(`it and ${rival} would both be written to ${target}; name the folder above both`, {
        file: path,
      });
    takenBy.set(target, path);
    return target;
  });
}

/** An output exists only once it is whole, so one that is no older than its input is finished. */
export async function isFinished(input: string, output: string): Promise<boolean> {
  const [source, target] = await Promise.all([input, output].map((path) => stat(path).catch(() => null)));
  return source !== null && target !== null && target.isFile() && target.mtimeMs >= source.mtimeMs;
}

/** The temporary name is fixed, so that a rerun takes over whatever a killed run left behind. */
export async function writeWhole(path: string, text: AsyncIterable<string>): Promise<void> {
  const partial = `${dirname(path)}${sep}.${basename(path)}.partial`;
  await mkdir(dirname(path), { recursive: true });
  const file = await open(partial, 'w');
  try {
    await writeFile(file, text);
    await file.datasync();
  } catch (error) {
    await file.close();
    await rm(partial, { force: true });
    throw error;
  }
  await file.close();
  await rename(partial, path);
}
