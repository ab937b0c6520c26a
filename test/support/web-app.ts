// An app that uses the built `speechtree/web`, bundled and served as a user would do it, and open in Chromium.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import { packagePath } from '../../src/node/package-path.js';

/** A Web Worker that parses and cleans what it is sent. */
export const PARSING_WORKER = `
  import { Parser } from 'speechtree/web';
  onmessage = async ({ data: [model, text] }) => {
    const parser = await Parser.load({ model });
    const [sentence] = await parser.parse(text);
    postMessage([sentence.tree, await parser.clean(text)]);
  };`;

/** One script, with no alias, stub or plugin. */
export async function bundleApp(contents: string, external: string[] = []) {
  const stdin = { contents, resolveDir: packagePath('') };
  const { outputFiles } = await build({
    stdin,
    external,
    bundle: true,
    format: 'esm',
    minify: true,
    write: false,
  });
  return outputFiles[0].text;
}

const TYPES: Record<string, string> = { js: 'text/javascript', wasm: 'application/wasm', html: 'text/html' };

/** The page has the library as the global `speechtree`. `/models/` is served, and so is each of `files`. */
export async function openWebApp(
  files: Record<string, string> = {},
  executablePath = process.env.CHROMIUM ?? '/usr/bin/chromium',
) {
  const served: Record<string, string | Buffer> = {
    '/index.html': '<link rel="icon" href="data:,"><script type="module" src="app.js"></script>',
    '/app.js': await bundleApp(
      "import * as speechtree from 'speechtree/web'; globalThis.speechtree = speechtree;",
    ),
    '/ort-wasm-simd-threaded.wasm': await readFile(
      packagePath('node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.wasm'),
    ),
    ...files,
  };
  const server = createServer(async ({ url = '' }, response) => {
    const isModel = /^\/models\/[\w-]+\/\w+\.\w+$/.test(url);
    const body = isModel ? await readFile(packagePath(url)).catch(() => undefined) : served[url];
    response.statusCode = body ? 200 : 404;
    response.setHeader('content-type', TYPES[url.split('.')[1]] ?? 'application/octet-stream').end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  server.unref();
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/index.html`);
  const close = async () => {
    await browser.close();
    server.close();
  };
  return { page, close };
}
