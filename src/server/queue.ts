// Bounds what the service holds at once, and knows when it holds nothing.
import { HttpError } from './http-error.js';

export interface Limits {
  readonly maxBodyBytes: number;
  /** Requests that are being received, worked on or sent. */
  readonly maxRequests: number;
}

/** One request's share. */
export interface Place {
  /** Claims room for this much of the body in all. */
  hold(bytes: number): void;
  leave(): void;
}

/** The bodies of all requests together may be this many times the largest one. */
const FULL_BODIES_AT_ONCE = 8;

export class Queue {
  requests = 0;
  private bytes = 0;
  private onEmpty?: () => void;

  constructor(readonly limits: Limits) {}

  enter(): Place {
    const { maxBodyBytes, maxRequests } = this.limits;
    if (this.requests >= maxRequests)
      throw new HttpError(429, `${maxRequests} requests are under way; try again`);
    this.requests++;
    let held = 0;
    return {
      hold: (bytes) => {
        if (bytes > maxBodyBytes)
          throw new HttpError(413, `the body is over the limit of ${maxBodyBytes / 2 ** 20} MB`);
        if (bytes <= held) return;
        if (this.bytes + bytes - held > FULL_BODIES_AT_ONCE * maxBodyBytes) {
          throw new HttpError(429, 'too many large requests are under way; try again');
        }
        this.bytes += bytes - held;
        held = bytes;
      },
      leave: () => {
        this.bytes -= held;
        if (--this.requests === 0) this.onEmpty?.();
      },
    };
  }

  async empty(): Promise<void> {
    if (this.requests > 0) await new Promise<void>((resolve) => (this.onEmpty = resolve));
  }
}
