// A request's body: a transcript as it arrives, or the files of a form.
import type { IncomingMessage } from 'node:http';
import { InputError } from '../core/input-error.js';
import { HttpError } from './http-error.js';
import type { Place } from './queue.js';
import { decodeText } from '../core/documents/decode-text.js';

/** A client that neither sends nor reads for this long loses its place. */
export const IDLE_SECONDS = 120;
const CHUNK_BYTES = 2 ** 16;

export class Upload {
  private readonly chunks: Buffer[] = [];
  private failure?: unknown;
  private hasEnded = false;
  private wake?: () => void;

  /**
   * The body is taken in as fast as it comes, within the limits, and not as fast as it is parsed:
   * a client that sends everything before it reads anything would otherwise wait for ever.
   */
  constructor(
    private readonly request: IncomingMessage,
    private readonly place: Place,
  ) {
    const { 'content-length': length = 0, 'content-encoding': encoding = 'identity' } = request.headers;
    if (encoding !== 'identity') throw new HttpError(415, 'send the body without Content-Encoding');
    place.hold(Number(length));
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      if (this.failure) return;
      try {
        this.place.hold((size += chunk.length));
        this.chunks.push(chunk);
        this.wake?.();
      } catch (error) {
        this.stop(error);
      }
    });
    request.on('end', () => {
      this.hasEnded = true;
      this.wake?.();
    });
  }

  /** Whether the client is still sending a body of unknown length, and so may be waiting for answers. */
  get isLive(): boolean {
    return !this.request.complete && this.request.headers['content-length'] === undefined;
  }

  get isForm(): boolean {
    return /^multipart\/form-data/i.test(this.request.headers['content-type'] ?? '');
  }

  /** Makes the reading fail with `reason`, and drops whatever else arrives. */
  stop(reason: unknown): void {
    this.failure ??= reason;
    this.chunks.length = 0;
    this.wake?.();
  }

  throwIfStopped(): void {
    if (this.failure) throw this.failure;
  }

  async *bytes(): AsyncGenerator<Buffer> {
    for (;;) {
      this.throwIfStopped();
      if (this.chunks.length > 0) yield* inChunks(Buffer.concat(this.chunks.splice(0)));
      else if (this.hasEnded) return;
      else await this.arrival();
    }
  }

  /** The named fields of a form. They are content, and never a path. */
  async form<Name extends string>(...names: Name[]): Promise<Partial<Record<Name, Buffer>>> {
    const chunks = await Array.fromAsync(this.bytes());
    const headers = { 'content-type': this.request.headers['content-type'] ?? '' };
    const form = await new Response(Buffer.concat(chunks), { headers }).formData().catch(() => {
      throw new InputError('the body is not a valid multipart form');
    });
    const fields: Partial<Record<string, Buffer>> = {};
    for (const [name, value] of form) {
      if (!names.includes(name as Name) || fields[name]) {
        throw new InputError(
          `unexpected field ${JSON.stringify(name)}; the form takes ${names.join(' and ')}, once each`,
        );
      }
      fields[name] = typeof value === 'string' ? Buffer.from(value) : Buffer.from(await value.arrayBuffer());
    }
    return fields;
  }

  private async arrival(): Promise<void> {
    const giveUp = (): void => this.stop(new HttpError(408, `nothing arrived for ${IDLE_SECONDS} s`));
    const timer = setTimeout(giveUp, IDLE_SECONDS * 1000);
    await new Promise<void>((resolve) => (this.wake = resolve));
    clearTimeout(timer);
  }
}

export function* inChunks(bytes: Buffer): Generator<Buffer> {
  for (let from = 0; from < bytes.length; from += CHUNK_BYTES) yield bytes.subarray(from, from + CHUNK_BYTES);
}

export async function textOf(
  bytes: AsyncIterable<Buffer> | Iterable<Buffer>,
  file?: string,
): Promise<string> {
  let text = '';
  for await (const piece of decodeText(bytes, file)) text += piece;
  return text;
}
