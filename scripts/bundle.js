// Bundling keeps start-up short: a command loads a few chunks rather than hundreds of modules.
import { cp, mkdir, readFile, readdir, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

// The libraries that `parse` needs at once are copied in. The rest load from node_modules when they are used.
const INLINED = ['commander', 'eld', 'jsonc-parser', 'lodash-es', 'moo', 'nearley', 'pure-rand', 'zod'];

// `parse` uses a little of zod/mini. Taking all of zod from its other build keeps it out of that chunk.
const wholeZod = {
  name: 'whole-zod',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^zod$/ }, () => ({ path: createRequire(import.meta.url).resolve('zod') })),
};

// The language identifier's table is a megabyte of object literals, which load three times as fast as JSON.
const tableAsJson = {
  name: 'table-as-json',
  setup: ({ onLoad }) =>
    onLoad({ filter: /eld.src.ngrams./ }, async ({ path }) => {
      const { ngramsData } = await import(pathToFileURL(path));
      return {
        contents: `export const ngramsData = JSON.parse(${JSON.stringify(JSON.stringify(ngramsData))});`,
      };
    }),
};

const { dependencies } = JSON.parse(await readFile('package.json', 'utf8'));

await rm('dist', { recursive: true, force: true });
const NODE = {
  entryPoints: {
    cli: 'src/cli/main.ts',
    index: 'src/index.ts',
    worker: 'src/node/pool/worker.ts',
    'runtime-host': 'src/node/runtime-host.ts',
    'frame-worker': 'src/node/audio/frame-worker.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  external: Object.keys(dependencies).filter((name) => !INLINED.includes(name)),
  // The CommonJS ones among them require Node's own modules.
  banner: { js: "import { createRequire as _r } from 'node:module'; const require = _r(import.meta.url);" },
  format: 'esm',
  platform: 'node',
  target: 'node26',
  // Its main build finds its own files at run time, and so cannot be copied in.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  plugins: [wholeZod, tableAsJson],
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 200,
  metafile: true,
  logLevel: 'warning',
};

// esbuild makes a chunk for each set of entry points that share code, and `parse` would load ninety, at about half a
// millisecond each. When the entry points that go with parsing all import the whole of it, most become one.
const PARSING = ['src/node/render-files.ts', 'src/core/model/network.ts', 'src/node/model-folder.ts'];
const NEVER_PARSES =
  /^(src\/cli\/(?!parse|clean|punctuate)|src\/evaluation\/|src\/node\/(runtime-host|audio\/frame-worker)|node_modules)/;
const { inputs, outputs } = (await build({ ...NODE, write: false })).metafile;
// An entry point that is itself part of parsing is left alone, since that import would make a circle.
const parts = new Set(PARSING);
for (const part of parts)
  for (const { path, kind } of inputs[part]?.imports ?? []) if (kind !== 'dynamic-import') parts.add(path);
const parsers = Object.values(outputs).flatMap(({ entryPoint }) =>
  entryPoint && !parts.has(entryPoint) && !NEVER_PARSES.test(entryPoint) ? resolve(entryPoint) : [],
);
const imports = PARSING.map((path) => `import ${JSON.stringify(resolve(path))};`).join('');
const fewChunks = {
  name: 'few-chunks',
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.ts$/ }, async ({ path }) =>
      parsers.includes(path)
        ? { contents: `${await readFile(path, 'utf8')}\n${imports}`, loader: 'ts' }
        : undefined,
    ),
};
const node = await build({ ...NODE, plugins: [...NODE.plugins, fewChunks] });

const BROWSER = {
  bundle: true,
  format: 'esm',
  target: 'es2025',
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
