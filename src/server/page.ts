// Serves the page's files and its model. The page then works in the browser, and calls the service only to align.
import { createReadStream, readdirSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { extname, join } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { DESCRIPTION_FILE, WEIGHTS_FILE } from '../core/model/model-file.js';
import { modelFolder } from '../node/model-folder.js';
import { packagePath } from '../node/package-path.js';
import { type Host, HOST_FILE } from '../web/page/host.js';
import { MAX_AUDIO_MINUTES } from './speech.js';

const MEDIA_TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.txt': 'text/plain; charset=utf-8',
  '.wasm': 'application/wasm',
};

export function addPage(
  app: FastifyInstance,
  { model = 'default', maxBodyBytes }: { readonly model?: string; readonly maxBodyBytes: number },
): void {
  const serveFile = (path: string, file: string): void => {
    app.get(path, async ({ headers }, reply) => {
      // The model and the runtime are large, so a browser keeps them and only asks whether they have changed.
      const { size, mtimeMs } = await stat(file);
      const etag = `"${size}-${mtimeMs}"`;
      reply.headers({ etag, 'cache-control': 'no-cache' });
      if (headers['if-none-match'] === etag) return reply.code(304).send();
      const type = MEDIA_TYPES[extname(file)] ?? 'application/octet-stream';
      return reply.type(type).header('content-length', size).send(createReadStream(file));
    });
  };
  const folder = packagePath('dist/page');
  serveFile('/', join(folder, 'index.html'));
  for (const name of readdirSync(folder)) if (name !== HOST_FILE) serveFile(`/${name}`, join(folder, name));
  for (const name of [DESCRIPTION_FILE, WEIGHTS_FILE])
    serveFile(`/model/${name}`, join(modelFolder(model), name));
  app.get(`/${HOST_FILE}`, (): Host => ({ service: { maxBodyBytes, maxAudioMinutes: MAX_AUDIO_MINUTES } }));
}
