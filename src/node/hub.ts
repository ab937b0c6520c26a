// Pretrained models, from a folder or from the Hugging Face hub, with their weights under our names.
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError } from '../core/input-error.js';
import { decodeSafetensors } from '../core/tensor/safetensors.js';
import { floats, type Values, type Weights } from '../core/tensor/values.js';
import './runtime.js';

type OnBytes = (done: number, total: number) => void;

/** The file appears only when it is whole. */
async function save(response: Response, file: string, onBytes?: OnBytes): Promise<void> {
  async function* counted(): AsyncGenerator<Uint8Array> {
    const total = Number(response.headers.get('content-length'));
    let done = 0;
    for await (const chunk of response.body as unknown as AsyncIterable<Uint8Array>) {
      done += chunk.length;
      if (done <= total) onBytes?.(done, total);
      yield chunk;
    }
  }
  const unfinished = `${file}.${process.pid}.part`;
  await mkdir(dirname(file), { recursive: true });
  try {
    await writeFile(unfinished, counted());
    await rename(unfinished, file);
  } finally {
    await rm(unfinished, { force: true });
  }
}

// The hub client's own download needs the network even for a cached file, prints on standard output,
// and fails on mirrors that serve files alone.
async function hubFile(name: string, path: string, onBytes?: OnBytes): Promise<string> {
  const { HUB_URL, getHFHubCachePath, getRepoFolderName } = await import('@huggingface/hub');
  const folder = getRepoFolderName({ name, type: 'model' });
  const snapshots = join(getHFHubCachePath(), folder, 'snapshots');
  const ours = join(getHFHubCachePath(), '..', 'assets', 'speechtree', folder, path);
  const theirs = (await readdir(snapshots).catch(() => [])).map((commit) => join(snapshots, commit, path));
  const cached = [ours, ...theirs].find((file) => existsSync(file));
  if (cached) return cached;
  const response = await fetch(`${process.env.HF_ENDPOINT ?? HUB_URL}/${name}/resolve/main/${path}`);
  if (!response.ok) throw new Error(`status ${response.status}`);
  await save(response, ours, onBytes);
  return ours;
}

/** `source` is a folder, or a name on the hub whose files are then kept in the Hugging Face cache. */
export async function pretrainedFile(source: string, path: string, onBytes?: OnBytes): Promise<string> {
  if (existsSync(source)) {
    if (existsSync(join(source, path))) return join(source, path);
    throw new InputError(`holds no ${path}`, { file: source });
  }
  if (!/^(\w[\w.-]*\/)?\w[\w.-]*$/.test(source)) throw new InputError('no such folder', { file: source });
  try {
    return await hubFile(source, path, onBytes);
  } catch (error) {
    const cause = `is not a folder, and ${path} could not be had from the hub (${(error as Error).message})`;
    throw new InputError(cause, { file: source });
  }
}

export async function pretrainedJson<Content>(source: string, path: string): Promise<Content> {
  return JSON.parse(await readFile(await pretrainedFile(source, path), 'utf8'));
}

export async function pretrainedWeights(source: string): Promise<Weights> {
  const file = await pretrainedFile(source, 'model.safetensors');
  return decodeSafetensors(await readFile(file), file).weights;
}

const TRANSPOSED_AT_ONCE = 8;

/** PyTorch keeps a linear layer's matrix as [outputs, inputs]. */
export function transposed({ dims: [rows, columns], data }: Values): Values {
  const result = floats(columns, rows);
  const target = result.data;
  // A few rows at a time, so that both the reads and the writes stay in the cache.
  for (let first = 0; first < rows; first += TRANSPOSED_AT_ONCE) {
    const end = Math.min(rows, first + TRANSPOSED_AT_ONCE);
    for (let column = 0; column < columns; column++)
      for (let row = first; row < end; row++) target[column * rows + row] = data[row * columns + column];
  }
  return result;
}
