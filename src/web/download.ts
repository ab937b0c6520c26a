import { InputError } from '../core/input-error.js';

export interface DownloadOptions {
  readonly signal?: AbortSignal;
  /** `total` is 0 if the server does not say. */
  readonly onBytes?: (done: number, total: number) => void;
}

export async function download(
  url: string | URL,
  { signal, onBytes }: DownloadOptions = {},
): Promise<Uint8Array<ArrayBuffer>> {
  try {
    const response = await fetch(url, { signal });
    if (!response.ok) throw new Error(`status ${response.status}`);
    // A compressed answer states its compressed length, which says nothing of the bytes that arrive.
    const total = response.headers.has('content-encoding')
      ? 0
      : Number(response.headers.get('content-length'));
    let done = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, output) {
        done += chunk.length;
        onBytes?.(done, total);
        output.enqueue(chunk);
      },
    });
    return new Uint8Array(await new Response(response.body?.pipeThrough(counter)).arrayBuffer());
  } catch (error) {
    signal?.throwIfAborted();
    throw new InputError(`cannot be downloaded (${(error as Error).message})`, { file: String(url) });
  }
}
