// Run as a process of its own: parses a file's sentences in Node, a worker thread or Chromium, with the built library.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { packagePath } from '../../src/node/package-path.js';
import { openWebApp } from '../../test/support/web-app.js';

const [place, path, model] = process.argv.slice(2);
const text = readFileSync(path, 'utf8');

/** As text, so that each place runs the same code. The first 300 sentences warm it up. */
const JOB = `async ({ Parser }, model, text) => {
  const parser = await Parser.load({ model });
  const sentences = text.trimEnd().split('\\n').map((line) => JSON.parse(line));
  const options = { asIs: true, format: 'tree' };
  await parser.format(sentences.slice(0, 300), options);
  const started = performance.now();
  const trees = await parser.format(sentences, options);
  return { seconds: (performance.now() - started) / 1000, trees: trees.trimEnd().split('\\n') };
}`;
const call = (library: string, from: string): string =>
  `(${JOB})(${library}, ${JSON.stringify(from)}, ${JSON.stringify(text)})`;
const LIBRARY = packagePath('dist/index.js');

async function inBrowser(): Promise<unknown> {
  const { page, close } = await openWebApp();
  return page.evaluate(call('speechtree', `/models/${model}`)).finally(close);
}

async function inWorkerThread(): Promise<unknown> {
  const code = `import(${JSON.stringify(LIBRARY)}).then((library) => ${call('library', model)})
    .then((result) => require('node:worker_threads').parentPort.postMessage(result))`;
  return (await once(new Worker(code, { eval: true, execArgv: [] }), 'message'))[0];
}

const inNode = async (): Promise<unknown> =>
  new Function('library', `return ${call('library', model)}`)(await import(LIBRARY));

console.log(
  JSON.stringify(await { browser: inBrowser, 'worker-thread': inWorkerThread, node: inNode }[place]?.()),
);
