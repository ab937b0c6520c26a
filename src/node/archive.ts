// A folder in and a folder out: which files to read, and where each one's output goes.
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, join, relative, resolve } from 'node:path';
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

const realPathOf = (path: string): Promise<string> => realpath(path).catch(() => resolve(path));

async function filesBelow(folder: string, outFolder: string | undefined): Promise<string[]> {
  const found: string[][] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.name.startsWith('.') || RECORDING.test(entry.name)) continue;
    if (!entry.isFile() && (await realPathOf(path)) === outFolder) continue;
    found.push(entry.isDirectory() ? await filesBelow(path, outFolder) : [path]);
  }
  return found.flat();
}

/** The files, and those below the folders, in an order that is the same on every machine. */
export async function listInputs(paths: readonly string[], out?: string): Promise<InputFile[]> {
  const outFolder = out === undefined ? undefined : await realPathOf(out);
  const found: InputFile[][] = [];
  for (const path of paths) {
    // A path that cannot be read is reported in its turn, and does not stop the others.
    const isFolder = path !== '-' && (await stat(path).catch(() => null))?.isDirectory();
    if (isFolder && (await realPathOf(path)) === outFolder)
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

/** `call.json` gives `call.jsonl`. Beside a `call.srt`, each keeps its own extension too. With no `extension`, the name stays. */
export function outputPaths(inputs: readonly InputFile[], out: string, extension?: string): string[] {
  const stems = inputs.map(({ name }) => name.replace(/(?<=[^\\/])(\.[^.\\/]+)?(\.gz)?$/i, ''));
  const stemCounts = new Map<string, number>();
  for (const stem of stems) stemCounts.set(stem.toLowerCase(), (stemCounts.get(stem.toLowerCase()) ?? 0) + 1);
  const takenBy = new Map<string, string>();
  return inputs.map(({ path, name }, position) => {
    if (path === '-')
      throw new InputError(
        'standard input has no name to give its output; redirect it instead of using --out',
      );
    const stem = stemCounts.get(stems[position].toLowerCase()) === 1 ? stems[position] : name;
    const target = join(out, extension === undefined ? name.replace(/\.gz$/i, '') : stem + extension);
    const rival = takenBy.get(target);
    if (rival)
      throw new InputError(`it and ${rival} would both be written to ${target}; name the folder above both`, {
        file: path,
      });
    takenBy.set(target, path);
    return target;
  });
}

/** Compares the files themselves, since links and case can give one file many names. */
export async function checkSparesInputs(
  inputs: readonly string[],
  outputs: readonly string[],
): Promise<void> {
  const identify = async (path: string): Promise<string | undefined> => {
    const status = await stat(path, { bigint: true }).catch(() => null);
    return status ? `${status.dev} ${status.ino}` : undefined;
  };
  const existing = new Map<string | undefined, string>();
  for (const output of outputs) existing.set(await identify(output), output);
  existing.delete(undefined);
  for (const input of existing.size > 0 ? inputs : []) {
    const output = existing.get(await identify(input));
    if (output) throw new InputError(`the output would overwrite the input ${input}`, { file: output });
  }
}
