import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';

const TYPES: Record<string, string> = {
  js: 'text/javascript',
  css: 'text/css',
  wasm: 'application/wasm',
  html: 'text/html',
};

/** A plain web host on a free loopback port. */
export async function serveFiles(read: (path: string) => Promise<string | Buffer | undefined>) {
  const server = createServer(async ({ url = '' }, response) => {
    const body = await read(url).catch(() => undefined);
    response.statusCode = body ? 200 : 404;
    response.setHeader('content-type', TYPES[extname(url).slice(1)] ?? 'application/octet-stream').end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  server.unref();
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close(),
  };
}

/** Writes the static page into the folder, and serves it below the root, as most hosts would. */
export async function serveStaticPage(folder: string, model = 'default') {
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/write-page.ts', folder, model]);
  const { origin, close } = await serveFiles((path) =>
    readFile(join(folder, /^\/tools\/((?:model\/)?[\w.-]+)$/.exec(path)![1])),
  );
  return { base: `${origin}/tools/`, url: `${origin}/tools/index.html`, close };
}
