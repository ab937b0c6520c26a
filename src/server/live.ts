// `/live`: a live stream over a WebSocket. Each message gets one answer, in order.
import { type IncomingMessage, type Server, STATUS_CODES } from 'node:http';
import { parse } from 'node:querystring';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import { checked } from '../core/checked-json.js';
import type { Live } from '../core/output/live-stream.js';
import { JSON_TYPE } from './answer.js';
import type { Engine } from './engine.js';
import { describeError, HttpError } from './http-error.js';
import { liveQuery } from './queries.js';
import type { Queue } from './queue.js';
import { IDLE_SECONDS } from './upload.js';

/** A recogniser's longest messages, a turn of several minutes with its times, are a tenth of this. */
const MAX_MESSAGE_BYTES = 2 ** 20;
/** What one stream may have waiting for an answer. At speaking rate, that is over five minutes of messages. */
const MAX_WAITING = { messages: 2000, bytes: 4 * 2 ** 20 };

const CLOSE_CODES = { done: 1000, stopping: 1001, refused: 1008, failed: 1011 };
const END_OF_STREAM = /^\s*\{\s*"endOfStream"\s*:\s*true\s*\}\s*$/;

/** Java's client offers HTTP/2 with each plain request and expects an ordinary answer, so no other upgrade is taken. */
export const asksForWebSocket = ({ headers }: IncomingMessage): boolean =>
  headers.upgrade?.toLowerCase() === 'websocket';

type Options = Engine & { readonly onFault: (error: unknown) => void };

/** Gives a function that asks every stream to finish, which in turn gives one that cuts off those that are left. */
export function acceptLiveStreams(server: Server, queue: Queue, options: Options): () => () => void {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  const streams = new Set<SocketStream>();
  let isClosing = false;
  server.on('upgrade', (request: IncomingMessage, socket: Duplex, head: Buffer) => {
    socket.on('error', () => socket.destroy());
    try {
      if (isClosing) throw new HttpError(503, 'the service is stopping');
      const warnings: string[] = [];
      const live = options.renderer.live({ ...optionsOf(request), onWarning: (text) => warnings.push(text) });
      const place = queue.enter();
      socket.once('close', place.leave);
      sockets.handleUpgrade(request, socket, head, (webSocket) => {
        const stream = new SocketStream(webSocket, live, warnings, options.onFault);
        streams.add(stream);
        webSocket.once('close', () => streams.delete(stream));
      });
    } catch (error) {
      refuse(socket, describeError(error, options.onFault));
    }
  });
  return () => {
    isClosing = true;
    for (const stream of streams) stream.finish(CLOSE_CODES.stopping, 'the service is stopping');
    return () => sockets.clients.forEach((client) => client.terminate());
  };
}

function optionsOf({
  url = '',
  headers: { origin, host },
}: IncomingMessage): ReturnType<typeof liveQuery.parse> {
  const [, path, query] = /^([^?]*)\??(.*)$/s.exec(url) ?? [];
  if (path !== '/live') throw new HttpError(404, 'only /live takes a WebSocket');
  // Browsers let any page open a WebSocket, and say here whose page it is.
  if (origin !== undefined && origin.replace(/^\w+:\/\//, '') !== host)
    throw new HttpError(403, 'other sites may not connect here');
  return checked(liveQuery, parse(query));
}

function refuse(socket: Duplex, { status, error }: { status: number; error: string }): void {
  const body = `${JSON.stringify({ error })}\n`;
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    'Connection: close',
    `Content-Type: ${JSON_TYPE}`,
    `Content-Length: ${Buffer.byteLength(body)}`,
  ];
  socket.end(`${head.join('\r\n')}\r\n\r\n${body}`, () => socket.destroy());
}

class SocketStream {
  private readonly waiting: Buffer[] = [];
  private waitingBytes = 0;
  private isWorking = false;
  private ending?: { readonly code: number; readonly error?: string };
  private isHeard = true;

  constructor(
    private readonly socket: WebSocket,
    private readonly live: Live,
    private readonly warnings: string[],
    private readonly onFault: (error: unknown) => void,
  ) {
    // Clients answer a ping by themselves, so a silent speaker is not taken for a client that has gone.
    const heartbeat = setInterval(() => {
      if (!this.isHeard) return socket.terminate();
      this.isHeard = false;
      socket.ping();
    }, IDLE_SECONDS * 1000);
    socket.on('pong', () => (this.isHeard = true));
    socket.on('message', (message: Buffer) => this.receive(message));
    // The library closes the socket itself after a broken or oversized frame, with the code that says so.
    socket.on('error', () => {});
    socket.once('close', () => clearInterval(heartbeat));
  }

  /** Answers what has been taken in, settles the rest, and closes. */
  finish(code: number, error?: string): void {
    this.ending ??= { code, error };
    void this.work();
  }

  private receive(message: Buffer): void {
    if (this.ending) return;
    this.isHeard = true;
    if (message.length < 100 && END_OF_STREAM.test(message.toString())) return this.finish(CLOSE_CODES.done);
    this.waitingBytes += message.length;
    if (this.waiting.push(message) > MAX_WAITING.messages || this.waitingBytes > MAX_WAITING.bytes) {
      this.waiting.length = 0;
      const limit = `${MAX_WAITING.messages.toLocaleString('en')} messages or ${MAX_WAITING.bytes / 2 ** 20} MB`;
      return this.finish(
        CLOSE_CODES.refused,
        `over ${limit} were waiting, and are dropped; wait for the answers`,
      );
    }
    void this.work();
  }

  private async work(): Promise<void> {
    if (this.isWorking) return;
    this.isWorking = true;
    const isOpen = (): boolean => this.socket.readyState === this.socket.OPEN;
    for (let message; isOpen() && (message = this.waiting.shift());) {
      this.waitingBytes -= message.length;
      await this.answer(this.live.addMessage(message.toString()));
    }
    this.isWorking = false;
    if (!this.ending || !isOpen()) return;
    this.isWorking = true;
    const { code, error } = this.ending;
    await this.answer(this.live.end().then((update) => ({ ...update, error })));
    this.socket.close(code, error);
  }

  /** Waits until the answer has left, so that a client which reads nothing holds up only itself. */
  private async answer(update: Promise<object>): Promise<void> {
    const answer = await update.catch((failure) => {
      const { status, error } = describeError(failure, this.onFault);
      if (status === 500) this.ending = { code: CLOSE_CODES.failed, error };
      return { error };
    });
    const warnings = this.warnings.splice(0);
    const text = JSON.stringify({ ...answer, ...(warnings.length > 0 && { warnings }) });
    await new Promise((resolve) => this.socket.send(text, resolve));
    // A message that needs no model would otherwise be followed by the next before any other client's.
    await new Promise(setImmediate);
  }
}
