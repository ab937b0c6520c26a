// Bundling keeps start-up short: a command loads a few chunks rather than hundreds of modules.
import { cp, mkdir, readFile, readdir, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { build } from 'esbuild';

// The libraries that `parse` needs at once are copied in. The rest load from node_modules when they are used.
const INLINED = ['commander', 'jsonc-parser', 'lodash-es', 'moo', 'nearley', 'pure-rand', 'zod'];

// `parse` uses a little of zod/mini. Taking all of zod from its other build keeps it out of that chunk.
const wholeZod = {
  name: 'whole-zod',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^zod$/ }, () => ({ path: createRequire(import.meta.url).resolve('zod') })),
};

const { dependencies } = JSON.parse(await readFile('package.json', 'utf8'));

await rm('dist', { recursive: true, force: true });
const node = await build({
  entryPoints: {
    cli: 'src/cli/main.ts',
    index: 'src/index.ts',
    worker: 'src/node/pool/worker.ts',
    'runtime-host': 'src/node/runtime-host.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  external: Object.keys(dependencies).filter((name) => !INLINED.includes(name)),
  // The CommonJS ones among them require Node's own modules.
  banner: { js: "import { createRequire as _r } from 'node:module'; const require = _r(import.meta.url);" },
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Its main build finds its own files at run time, and so cannot be copied in.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  plugins: [wholeZod],
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 200,
  metafile: true,
  logLevel: 'warning',
});

const BROWSER = {
  bundle: true,
  format: 'esm',
  target: 'es2023',
  // The package's own build for browsers; its usual one needs Node's Buffer.
  alias: { 'csv-parse/sync': 'csv-parse/browser/esm/sync' },
  minify: true,
  lineLimit: 200,
  metafile: true,
  logLevel: 'warning',
};

// Every library but the runtime is copied in, so that an app's bundler needs no setting for any of them.
const web = await build({
  ...BROWSER,
  entryPoints: ['src/web/index.ts'],
  outdir: 'dist/web',
  splitting: true,
  external: ['onnxruntime-web'],
});

// The page is whole but for its model, so that `serve` works with no other package.
const page = await build({
  ...BROWSER,
  entryPoints: ['page.tsx', 'page.css', 'parse-worker.ts', 'audio-worker.ts'].map(
    (name) => `src/web/page/${name}`,
  ),
  outdir: 'dist/page',
  splitting: true,
});
await cp('src/web/page/static', 'dist/page', { recursive: true });
const WASM = 'ort-wasm-simd-threaded.wasm';
await cp(`node_modules/onnxruntime-web/dist/${WASM}`, `dist/page/${WASM}`);

// `report` writes these two into each HTML file.
const report = await build({
  ...BROWSER,
  entryPoints: ['src/evaluation/report/browser/report.tsx', 'src/evaluation/report/browser/report.css'],
  outdir: 'dist/report',
});

// src/web/load-identifier.ts fetches this file when a sentence may be in another language.
const languages = await build({
  ...BROWSER,
  entryPoints: { 'web/languages': 'eld/extrasmall', 'page/languages': 'eld/extrasmall' },
  outdir: 'dist',
});

// Node loads the one ES module for `require` too. The declarations count as CommonJS, which both kinds can import.
await mkdir('dist/types');
await writeFile('dist/types/package.json', '{ "type": "commonjs" }\n');
await writeFile('dist/index.cjs', "module.exports = require('./index.js');\n");
await writeFile('dist/index.d.ts', "export * from './types/index.js';\n");
await writeFile('dist/index.d.cts', "export * from './types/index.js';\n");
await writeFile('dist/web/index.d.ts', "export * from '../types/web/index.js';\n");

// Copied code takes its licence with it.
const folders = [node, web, page, report, languages]
  .flatMap(({ metafile }) => Object.keys(metafile.inputs))
  .flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
const notices = [];
for (const folder of [...new Set(folders)].sort()) {
  const { name, license } = JSON.parse(await readFile(`${folder}/package.json`, 'utf8'));
  const file = (await readdir(folder)).find((entry) => /^licen[cs]e/i.test(entry));
  notices.push(
    `## ${name} (${license})\n\n${file ? await readFile(`${folder}/${file}`, 'utf8') : license}\n`,
  );
}
for (const folder of ['dist', 'dist/page']) await writeFile(`${folder}/LICENSES.txt`, notices.join('\n'));
