// Files from the Hugging Face hub, kept in its cache. The hub client's own download needs the network even for a
// cached file, prints on standard output, and fails on mirrors that serve files alone.
import { existsSync } from 'node:fs';
import { mkdir, open, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

export type OnBytes = (done: number, total: number) => void;

export interface HubFile {
  readonly name: string;
  /** A branch, a tag or a commit. */
  readonly revision: string;
  readonly path: string;
}

const RETRY_DELAYS_MS = [250, 1000, 4000];

/** Trying again would not help. */
class Refusal extends Error {}

/** A captive portal or a proxy answers any address with a page of its own, and with status 200. */
async function isWebPage(file: string): Promise<boolean> {
  await using handle = await open(file);
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(256));
  return /^\s*<(!|\?xml|html|head|body|meta|script|title)/i.test(buffer.toString('utf8', 0, bytesRead));
}

/** The file appears only when it is whole. */
async function download(url: string, file: string, onBytes?: OnBytes): Promise<void> {
  const token = process.env.HF_TOKEN;
  const response = await fetch(url, { headers: token ? { authorization: `Bearer ${token}` } : {} });
  const { ok, status, headers, body } = response;
  if (!ok) {
    await body?.cancel();
    if (status === 429 || status >= 500) throw new Error(`status ${status}`);
    throw new Refusal(`status ${status}${status === 401 ? '; a private or gated model needs HF_TOKEN' : ''}`);
  }
  async function* counted(): AsyncGenerator<Uint8Array> {
    const total = Number(headers.get('content-length'));
    let done = 0;
    for await (const chunk of body ?? []) {
      done += chunk.length;
      if (done <= total) onBytes?.(done, total);
      yield chunk;
    }
  }
  const unfinished = `${file}.${crypto.randomUUID()}.part`;
  await mkdir(dirname(file), { recursive: true });
  try {
    await writeFile(unfinished, counted());
    if (headers.get('content-type')?.startsWith('text/html') || (await isWebPage(unfinished)))
      throw new Refusal('a web page came in its place; the network may want a login');
    await rename(unfinished, file);
  } finally {
    await rm(unfinished, { force: true });
  }
}

async function downloadWithRetries(url: string, file: string, onBytes?: OnBytes): Promise<void> {
  for (const wait of RETRY_DELAYS_MS) {
    try {
      return await download(url, file, onBytes);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      await delay(wait);
    }
  }
  await download(url, file, onBytes);
}

/** The path of a local copy: ours, or one that Hugging Face's own libraries have made. */
export async function hubFile({ name, revision, path }: HubFile, onBytes?: OnBytes): Promise<string> {
  const { HUB_URL, getHFHubCachePath, getRepoFolderName } = await import('@huggingface/hub');
  const folder = getRepoFolderName({ name, type: 'model' });
  const theirs = join(getHFHubCachePath(), folder);
  const commit = await readFile(join(theirs, 'refs', revision), 'utf8').catch(() => revision);
  const ours = join(
    getHFHubCachePath(),
    '..',
    'assets',
    'speechtree',
    revision === 'main' ? folder : `${folder}@${revision}`,
    path,
  );
  for (const file of [join(theirs, 'snapshots', commit.trim(), path), ours])
    if (existsSync(file) && !(await isWebPage(file))) return file;
  if (/^(1|on|yes|true)$/i.test(process.env.HF_HUB_OFFLINE ?? ''))
    throw new Error('it is not in the cache, and HF_HUB_OFFLINE is set');
  const endpoint = (process.env.HF_ENDPOINT || HUB_URL).replace(/\/$/, '');
  await downloadWithRetries(`${endpoint}/${name}/resolve/${revision}/${path}`, ours, onBytes);
  return ours;
}
