// Bundling keeps start-up short: a command loads a few chunks rather than hundreds of modules.
import { readFile, readdir, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { build } from 'esbuild';

// The libraries that `parse` needs at once are copied in. The rest load from node_modules when they are used.
const INLINED = ['commander', 'lodash-es', 'moo', 'nearley', 'onnx-proto', 'pure-rand', 'zod'];

// `parse` uses a little of zod/mini. Taking all of zod from its other build keeps it out of that chunk.
const wholeZod = {
  name: 'whole-zod',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^zod$/ }, () => ({ path: createRequire(import.meta.url).resolve('zod') })),
};

const { dependencies } = JSON.parse(await readFile('package.json', 'utf8'));

await rm('dist', { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: { cli: 'src/cli/main.ts', index: 'src/index.ts', worker: 'src/node/pool/worker.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  external: Object.keys(dependencies).filter((name) => !INLINED.includes(name)),
  // The CommonJS ones among them require Node's own modules.
  banner: { js: "import { createRequire as _r } from 'node:module'; const require = _r(import.meta.url);" },
  format: 'esm',
  platform: 'node',
  target: 'node20',
  plugins: [wholeZod],
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 200,
  metafile: true,
  logLevel: 'warning',
});

// Copied code takes its licence with it.
const folders = Object.keys(metafile.inputs).flatMap(
  (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
);
const notices = [];
for (const folder of [...new Set(folders)].sort()) {
  const { name, license } = JSON.parse(await readFile(`${folder}/package.json`, 'utf8'));
  const file = (await readdir(folder)).find((entry) => /^licen[cs]e/i.test(entry));
  notices.push(`## ${name}\n\n${file ? await readFile(`${folder}/${file}`, 'utf8') : license}\n`);
}
await writeFile('dist/LICENSES.txt', notices.join('\n'));

// The service's page runs in a browser, so it shares no chunk with the rest.
await build({
  entryPoints: ['src/web/page/main.ts'],
  outfile: 'dist/page.js',
  bundle: true,
  format: 'esm',
  logLevel: 'warning',
});
