// Sends output that is still being made.
import type { ServerResponse } from 'node:http';
import { IDLE_SECONDS } from './upload.js';

export interface Answer {
  readonly type: string;
  readonly pieces: AsyncIterable<string> | Iterable<string>;
  /** Filled while the pieces are made. */
  readonly warnings?: readonly string[];
}

export const JSON_TYPE = 'application/json; charset=utf-8';
export const JSON_LINES_TYPE = 'application/x-ndjson; charset=utf-8';
export const jsonAnswer = (value: unknown): Answer => ({
  type: JSON_TYPE,
  pieces: [`${JSON.stringify(value)}\n`],
});

/** Less output than this is sent whole, so that a late fault still gets its status. */
const HELD_CHARACTERS = 2 ** 18;
const MAX_WARNING_CHARACTERS = 1000;

/** Returns when all is handed to the socket, or the client has gone. */
export async function sendAnswer(
  response: ServerResponse,
  answer: Answer,
  isLive: () => boolean,
): Promise<void> {
  const setHeaders = (): void => {
    if (response.headersSent) return;
    response.setHeader('content-type', answer.type);
    const warning = answer.warnings?.join('; ').slice(0, MAX_WARNING_CHARACTERS);
    if (warning) response.setHeader('speechtree-warning', warning.replace(/[^ -~]/g, '?'));
  };
  let held = '';
  for await (const piece of answer.pieces) {
    if (response.destroyed) return;
    held += piece;
    if (!response.headersSent && held.length < HELD_CHARACTERS && !isLive()) continue;
    setHeaders();
    if (!response.write(held)) await untilSent(response, 'drain');
    held = '';
  }
  setHeaders();
  response.end(held);
}

/** Once the status has gone, JSON Lines can end with the error. Other formats are cut off, so that none looks whole. */
export function sendError(response: ServerResponse, status: number, error: string): void {
  const body = `${JSON.stringify({ error })}\n`;
  if (!response.headersSent) {
    if (status === 429 || status === 503) response.setHeader('retry-after', 1);
    response.statusCode = status;
    response.setHeader('content-type', JSON_TYPE).end(body);
  } else if (response.getHeader('content-type') === JSON_LINES_TYPE) response.end(body);
  else response.socket?.destroySoon();
}

/** Waits for the client to take what was written, and drops one that has stopped reading. */
export async function untilSent(response: ServerResponse, event: 'drain' | 'close'): Promise<void> {
  if (response.destroyed || response.closed) return;
  await new Promise<void>((resolve) => {
    const timer = setTimeout(() => (response.destroy(), done()), IDLE_SECONDS * 1000);
    const done = (): void => {
      clearTimeout(timer);
      response.off(event, done).off('close', done);
      resolve();
    };
    response.on(event, done).on('close', done);
  });
}
