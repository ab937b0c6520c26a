// The HTTP service.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import Fastify, { type FastifyInstance } from 'fastify';
import { sendAnswer, sendError, untilSent } from './answer.js';
import { describeError, HttpError } from './http-error.js';
import { acceptLiveStreams, asksForWebSocket } from './live.js';
import { openApiDocument } from './openapi.js';
import { type Operation, OPERATIONS } from './operations.js';
import { addPage } from './page.js';
import { type Limits, type Place, Queue } from './queue.js';
import { Upload } from './upload.js';
import type { Engine } from './engine.js';

export interface ServiceOptions extends Engine, Limits {
  /** The renderer's model, which the page downloads. */
  readonly model?: string;
  readonly host: string;
  readonly port: number;
  /** Told of each failure that is not the client's doing. */
  readonly onFault: (error: unknown) => void;
}

export interface Service {
  readonly url: string;
  /** Takes no more requests and waits for those under way. False if some had to be cut off. */
  close(graceSeconds: number): Promise<boolean>;
}

const HEADERS = Object.entries({
  'content-security-policy':
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
});

/** How long the rest of a refused body is taken in and dropped, so that its sender gets to read the refusal. */
const LINGER_SECONDS = 5;

export async function startService(options: ServiceOptions): Promise<Service> {
  const queue = new Queue(options);
  const app = Fastify({ forceCloseConnections: true, http: { shouldUpgradeCallback: asksForWebSocket } });
  let isClosing = false;
  const fail = (response: ServerResponse, error: unknown): void => {
    const { status, error: message } = describeError(error, options.onFault);
    sendError(response, status, message);
  };

  const perform = async (
    operation: Operation,
    query: unknown,
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> => {
    let place: Place | undefined;
    let upload: Upload | undefined;
    const stop = (): void => upload?.stop(GONE);
    response.once('close', stop);
    try {
      // Another site's page could otherwise keep a visitor's own service busy.
      if (request.headers['sec-fetch-site'] === 'cross-site')
        throw new HttpError(403, 'other sites may not post here');
      place = queue.enter();
      const body = (upload = new Upload(request, place));
      await sendAnswer(response, await operation(query, body, options), () => body.isLive);
    } catch (error) {
      fail(response, error);
    }
    stop();
    if (!request.complete)
      setTimeout(() => request.complete || request.destroy(), LINGER_SECONDS * 1000).unref();
    await untilSent(response, 'close');
    place?.leave();
  };

  // Any body is a transcript, whatever its declared type, and is read by the operation.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', (_request, _body, done) => done(null));
  app.addHook('onRequest', (_request, { raw: response }, done) => {
    for (const [name, value] of HEADERS) response.setHeader(name, value);
    if (isClosing) response.setHeader('connection', 'close');
    done(isClosing ? new HttpError(503, 'the service is stopping') : undefined);
  });
  app.setErrorHandler((error, _request, reply) => fail(reply.hijack().raw, error));
  app.setNotFoundHandler(({ method, url }, reply) => {
    const path = url.split('?')[0];
    if (Object.hasOwn(OPERATIONS, path)) reply.raw.setHeader('allow', 'POST');
    throw Object.hasOwn(OPERATIONS, path)
      ? new HttpError(405, `${path} takes POST, not ${method}`)
      : new HttpError(404, 'no such path; see /openapi.json');
  });
  for (const [path, operation] of Object.entries(OPERATIONS)) {
    app.post(path, ({ query, raw }, reply) => perform(operation, query, raw, reply.hijack().raw));
  }
  addDocuments(app, queue, options);
  const endLiveStreams = acceptLiveStreams(app.server, queue, options);
  addPage(app, options);

  const url = await app.listen({ host: options.host, port: options.port });
  return {
    url,
    async close(graceSeconds) {
      isClosing = true;
      const dropLiveStreams = endLiveStreams();
      // Node drops a connection whose answer is written but not yet read, so the port stays open until then.
      const finished = await Promise.race([
        queue.empty().then(() => true),
        delay(graceSeconds * 1000, false, { ref: false }),
      ]);
      dropLiveStreams();
      await app.close();
      return finished;
    },
  };
}

/** Nobody reads this: it only stops the work on a request whose client has left. */
const GONE = new HttpError(400, 'the request was abandoned');

function addDocuments(app: FastifyInstance, queue: Queue, { renderer }: Engine): void {
  app.get('/health', () => ({
    status: 'ok',
    language: renderer.language,
    threads: renderer.pool.processes,
    workerDeaths: renderer.pool.deaths,
    requests: queue.requests,
  }));
  app.get('/live', () => {
    throw new HttpError(426, '/live takes a WebSocket');
  });
  app.get('/openapi.json', () => openApiDocument(queue.limits));
}
