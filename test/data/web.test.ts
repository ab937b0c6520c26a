// `speechtree/web` in Chromium. It comes from `npm run build`.
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from '@jest/globals';
import { Parser } from '../../src/index.js';
import { readExamples } from '../../src/training/corpora/example-file.js';
import type * as Web from '../../src/web/index.js';
import { sharedPath } from '../support/shared.js';
import { notes, toPcm, wavFile } from '../support/sound.js';
import { bundleApp, openWebApp, PARSING_WORKER } from '../support/web-app.js';

declare const speechtree: typeof Web;

const { page, close } = await openWebApp({ '/worker.js': await bundleApp(PARSING_WORKER) });
afterAll(close);
const native = await Parser.load();

test('an app that parses and cleans is under 150 KB gzipped, without the runtime', async () => {
  expect(gzipSync(await bundleApp(PARSING_WORKER, ['onnxruntime-web'])).length).toBeLessThan(150_000);
});

test('a Web Worker parses and cleans, with a model that it is given as bytes', async () => {
  const text = 'Uh, we we left.';
  const answer = await page.evaluate(async (text) => {
    const get = async (name: string) => (await fetch(`/models/default/${name}`)).arrayBuffer();
    const model = { description: await get('model.json'), weights: await get('weights.safetensors') };
    const worker = new Worker('/worker.js', { type: 'module' });
    worker.postMessage([model, text]);
    return new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
  }, text);
  expect(answer).toEqual([(await native.parse(text))[0].tree, 'We left.']);
});

test('overlapping calls, and a text whose sentences are found while others are parsed, give what single calls do', async () => {
  const texts = ['Uh, we we left.\nThen it rained.\n'.repeat(40), 'Did you, um, tell them?'];
  const [together, apart] = await page.evaluate(async (texts) => {
    const parser = await speechtree.Parser.load({ model: '/models/default' });
    const trees = (text: string) => parser.format(text, { format: 'tree' });
    return [await Promise.all(texts.map(trees)), [await trees(texts[0]), await trees(texts[1])]];
  }, texts);
  expect(together).toEqual(apart);
  expect(together[0].match(/\n/g)).toHaveLength(80);
});

test("at least 99.5% of Switchboard dev's trees are the same as in Node", async () => {
  const dev = await readExamples(sharedPath('corpora/switchboard/dev.jsonl.gz'));
  const sentences = dev.map(({ tokens }) => ({
    words: tokens.map(({ text, start, end }) => ({ word: text, start, end })),
  }));
  const [inNode, inBrowser] = await Promise.all([
    native.format(sentences, { asIs: true, format: 'tree' }),
    page.evaluate(async (json) => {
      const parser = await speechtree.Parser.load({ model: '/models/default' });
      return parser.format(JSON.parse(json), { asIs: true, format: 'tree' });
    }, JSON.stringify(sentences)),
  ]).then((outputs) => outputs.map((trees) => trees.trimEnd().split('\n')));
  expect(inBrowser).toHaveLength(5894);
  expect(inBrowser.filter((tree, line) => tree === inNode[line]).length / 5894).toBeGreaterThanOrEqual(0.995);
});

test("a page reads a transcript's bytes and a recording, and measures its pitch", async () => {
  const wav = [...wavFile(toPcm(notes(1, [[0.1, 0.9, 120]])))];
  const result = await page.evaluate(async (wav) => {
    const table = new TextEncoder().encode('word,start,end\nuh,0.1,0.3\nwe,0.3,0.5\nleft,0.5,0.9\n');
    const audio = await speechtree.readRecording(Uint8Array.from(wav));
    const parser = await speechtree.Parser.load({ model: '/models/default/' });
    const warnings: string[] = [];
    const clean = await parser.clean(await speechtree.toTranscript(table), {
      audio,
      decoder: 'attention',
      onWarning: (text) => warnings.push(text),
    });
    const [{ f0Hz }] = await speechtree.audioFeatures(audio);
    return { clean, warnings, hz: Math.round(f0Hz[50]) };
  }, wav);
  expect(result).toEqual({ clean: 'we left', warnings: [], hz: 120 });
});

test('a page edits the document that it has read', async () => {
  const edited = await page.evaluate(async () => {
    const parser = await speechtree.Parser.load({ model: '/models/default' });
    return parser.clean(await speechtree.toTranscript('id,text\n1,"Uh, we left."\n'), { format: 'same' });
  });
  expect(edited).toMatch(/^id,text\n1,"?We left\."?\n$/);
});

test.each([
  ['German', '/app.js'],
  ['another language', '/moved/app.js'],
])('a sentence that looks like %s is left as it is, by %s', async (name, script) => {
  await page.route('**/moved/app.js', async (route) =>
    route.fulfill({ response: await route.fetch({ url: new URL('/app.js', page.url()).href }) }),
  );
  const result = await page.evaluate(`import('${script}').then(async () => {
    const parser = await speechtree.Parser.load({ model: '/models/default', wasmUrl: '/ort-wasm-simd-threaded.wasm' });
    const warnings = [];
    return [await parser.clean('Der Zug kommt um neun, und er wartet.', { onWarning: (text) => warnings.push(text) }), ...warnings];
  })`);
  expect(result).toEqual([
    'Der Zug kommt um neun, und er wartet.',
    expect.stringContaining(`looks like ${name}`),
  ]);
});

test('a wrong model URL is named', async () => {
  await expect(page.evaluate(() => speechtree.Parser.load({ model: '/models/none' }))).rejects.toThrow(
    /models\/none\/.*: cannot be downloaded \(status 404\)/,
  );
});
