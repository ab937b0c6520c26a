// An app that uses the built `speechtree/web`, bundled and served as a user would do it, and open in Chromium.
import { readFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import { packagePath } from '../../src/node/package-path.js';
import { serveFiles } from './static-site.js';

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
    '/languages.js': await readFile(packagePath('dist/web/languages.js')),
    ...files,
  };
  const server = await serveFiles(async (path) =>
    /^\/models\/[\w-]+\/\w+\.\w+$/.test(path) ? readFile(packagePath(path)) : served[path],
  );
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage();
  await page.goto(`${server.origin}/index.html`);
  const close = async () => {
    await browser.close();
    server.close();
  };
  return { page, close };
}
