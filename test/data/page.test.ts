// The static page in Chromium, with the model of rules in its worker. Its files come from `npm run build`.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { afterAll, afterEach, beforeEach, expect, test } from '@jest/globals';
import { buildSync } from 'esbuild';
import { download, launchChromium, seriousFaults, tabTo, watch } from '../support/browser.js';
import { editorOn } from '../support/editor.js';
import { serveStaticPage } from '../support/static-site.js';
import { temporaryFolder } from '../support/temporary-folder.js';

const folder = temporaryFolder();
const site = await serveStaticPage(folder);
buildSync({
  entryPoints: { 'parse-worker': 'test/support/page-worker.ts' },
  outdir: folder,
  bundle: true,
  splitting: true,
  format: 'esm',
  chunkNames: 'rules-[hash]',
  external: ['onnxruntime-web'],
  alias: { 'csv-parse/sync': 'csv-parse/browser/esm/sync' },
});
const browser = await launchChromium();
const page = await browser.newPage({
  permissions: ['clipboard-read', 'clipboard-write'],
  viewport: { width: 1280, height: 800 },
});

page.on('dialog', (dialog) => dialog.accept());
const seen = watch(page);
const { button, copy, finished, listen, open, paste, struck, word } = editorOn(page);
afterAll(() => browser.close());
beforeEach(() => page.goto(site.url));
afterEach(() => {
  expect(seen.errors.splice(0)).toEqual([]);
  expect(seen.urls.filter((url) => !url.startsWith(site.base) && !url.startsWith('blob:'))).toEqual([]);
});

const SOUND = readFileSync('src/web/page/static/synthesised-example.mp3');
const timed = (speaker: string, from: number, text: string) =>
  JSON.stringify({
    speaker,
    words: text.split(' ').map((word, at) => ({ word, start: from + at / 2, end: from + at / 2 + 0.4 })),
  });
const press = async (...keys: string[]) => {
  for (const key of keys) await page.keyboard.press(key);
};
const focused = () => page.evaluate(() => document.activeElement!.textContent);
const alert = () => page.getByRole('alert').first().textContent();
async function saveAs(label: string) {
  await button('Save').click();
  return download(page.getByRole('button', { name: label }));
}

test('a removed word is put back with a click, and Copy gives what is shown, with speakers and paragraphs', async () => {
  await paste('Ann: Uh, we we left.\n\nBob: It was b-b-big and very very cold.');
  expect(await struck()).toEqual(['Uh,', 'we', 'b-b-', 'very']);
  await word('very').click();
  expect(await copy()).toBe('Ann: We left.\n\nBob: It was big and very very cold.\n');
  await button('Undo').click();
  expect(await page.getByText('Copied', { exact: true }).count()).toBe(0);
  await word('b-b-').click();
  await word('and').click();
  await button('Remove').click();
  expect(await copy()).toBe('Ann: We left.\n\nBob: It was b-b-big very cold.\n');
});

test('copying a selection leaves out the struck words', async () => {
  await paste('Ann: Uh, we we left. Then um it rained.\nBob: Did it?');
  const [first, last] = [
    (await page.locator('.speaker').first().boundingBox())!,
    (await word('it?').boundingBox())!,
  ];
  await page.mouse.move(first.x, first.y + 8);
  await page.mouse.down();
  await page.mouse.move(last.x + last.width + 20, last.y + 8, { steps: 3 });
  await page.mouse.up();
  await press('Control+C');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    'Ann: We left. Then it rained.\nBob: Did it?',
  );
});

test('a new setting or an edit of the text keeps the decisions, and Copy never gives the earlier result', async () => {
  await paste('It was like very very cold, um, there.');
  await word('very').click();
  await button('Settings').click();
  await page.getByRole('slider').press('ArrowRight');
  await page.getByText('Threshold: 0.55').waitFor();
  await press('ArrowRight', 'ArrowRight');
  await page.getByLabel('Never remove').pressSequentially('um');
  expect(await copy()).toBe('It was like very very cold, um, there.\n');
  await button('Edit text').click();
  expect(await button('Copy').count()).toBe(0);
  await paste('Uh, yes. It was very very cold.');
  expect(await copy()).toBe('Yes. It was very very cold.\n');
});

test('the result is saved in its own format, as subtitles and as a cut list', async () => {
  await open({ 'talk.jsonl.gz': gzipSync(timed('Ann', 61, 'Uh, it was very very cold.')) });
  await word('very').click();
  expect(await saveAs('Cut list')).toEqual({
    name: 'talk.cuts.csv',
    text: 'start,end,kind,speaker,text\n61,61.4,filler,Ann,"Uh,"\n',
  });
  expect((await saveAs('(.srt)')).text).toBe('1\n00:01:01,000 --> 00:01:03,900\nIt was very very cold.\n\n');
  const vtt = (text: string) =>
    `WEBVTT\r\n\r\nNOTE uh\r\n\r\nfirst\r\n00:01.000 --> 00:02.000 line:0\r\n<v Ann>${text}\r\n`;
  await open({ 'film.vtt': vtt('So um we we left.') });
  await word('we').click();
  expect(await saveAs('own format')).toEqual({ name: 'film.clean.vtt', text: vtt('So we we left.') });
});

test('by keyboard alone: paste, visit the doubtful edits, undo, redo, search and save', async () => {
  await tabTo(page.locator('#text'));
  await page.keyboard.insertText("Uh, we like it. They don't. It is um like new.");
  await press('Control+Enter');
  await finished();
  await press('d', 'Space', 'd');
  expect([await focused(), await page.textContent('.stepper')]).toEqual(['like', '‹2 of 2 doubtful›']);
  await press('ArrowLeft', 'Enter', 'Control+z', 'Control+z', 'Control+Shift+z');
  expect(await struck()).toEqual(['Uh,', 'um', 'like']);
  await press('/');
  await page.keyboard.type('they DON’T');
  expect(await page.locator('.found').allTextContents()).toEqual(['They', "don't."]);
  await press('Escape');
  expect(await focused()).toBe('They');
  expect(await page.locator('aside .words text').allTextContents()).toEqual(['they', 'do', "n't"]);
  await tabTo(button('Save'));
  await press('Enter', 'Tab');
  const [file] = await Promise.all([page.waitForEvent('download'), press('Enter')]);
  expect(readFileSync(await file.path(), 'utf8')).toBe("We like it. They don't. It is new.");
});

test('a long call is shown whole, with clock times, and is searched by whole words and by time', async () => {
  const turns = Array.from({ length: 530 }, (_, turn) =>
    timed(`S${turn % 2}`, 7 * turn, turn === 500 ? 'The um drum rolled.' : 'We saw it there.'),
  );
  await open({ 'call.jsonl': turns.join('\n') });
  expect(await finished()).toBe('530 sentences, 1 word removed');
  expect(await page.locator('.time').last().textContent()).toBe('1:01:43');
  await page.fill('#search', 'um');
  expect(await page.textContent('.search output')).toBe('1 of 1 found');
  expect((await page.locator('.found').boundingBox())!.y).toBeLessThan(760);
  expect(await page.textContent('aside h2')).toBe('S0 · 58:20');
  await page.fill('#search', '38:30');
  expect(await page.textContent('aside h2')).toBe('S0 · 38:30');
});

test('the opening can be reviewed while the rest is parsed, Stop stops, and Copy waits for the end', async () => {
  await open({ 'long.txt': `Uh, hello.\n${'We saw it there.\n'.repeat(250)}Please hold um on.\n` });
  await word('Uh,').click();
  await button('Stop').click();
  await button('Copy').click();
  expect(await alert()).toContain('not finished, so nothing was copied');
  await button('Start again').click();
  const copied = copy();
  await page.getByText('It will be copied when it is finished.').waitFor();
  await page.evaluate(() => {
    const gate = new BroadcastChannel('gate');
    gate.onmessage = () => gate.postMessage('open');
  });
  expect(await copied).toMatch(/^Uh, hello\.\n(We saw it there\.\n){250}Please hold on\.\n$/);
});

test('a wrong or empty file says so and erases nothing, and every transcript of several is opened', async () => {
  await page.fill('#text', 'my own words');
  await open({ 'photo.png': readFileSync('docs/page.png'), 'empty.txt': '\n' });
  await page.getByText('empty.txt: there are no words in it').waitFor();
  expect([await alert(), await page.inputValue('#text')]).toEqual([
    'photo.png: an image (PNG), and no transcript',
    'my own words',
  ]);
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    for (const name of ['one', 'two']) transfer.items.add(new File([`Uh, ${name}.`], `${name}.txt`));
    return transfer;
  });
  await page.dispatchEvent('body', 'drop', { dataTransfer });
  await word('Uh,').click();
  await button('two.txt').click();
  expect(await copy()).toBe('Two.\n');
  await button('one.txt').click();
  expect(await copy()).toBe('Uh, one.\n');
  await button('New').click();
  expect(await page.inputValue('#text')).toBe('my own words');
});

test('what the command asks for with a flag, the page asks for with a control', async () => {
  await open({
    'appel.json': JSON.stringify({
      language: 'fr',
      text: 'uh we left',
      segments: [{ start: 0, end: 1, text: 'uh we left' }],
    }),
  });
  expect(await alert()).toBe('it declares its language as French ("fr"), but the model is for English');
  await button('Read it as English').click();
  expect(await copy()).toBe('we left\n');
  await open({ 'old.txt': Buffer.from('Uh, the caf\xe9 is shut.', 'latin1') });
  await button('Read again').click();
  await word('café').waitFor();
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('a recording alone waits for its transcript, plays its parts, and does not pass to the next', async () => {
  const played = await listen();
  await open({ 'sound.mp3': SOUND });
  await page.getByText('Now paste or open the transcript of sound.mp3').waitFor();
  await paste(timed('Ann', 1, 'We um left.'));
  await button('Play from 0:01').click();
  await button('Stop').click();
  await button('Play cleaned').click();
  await button('Play left').click();
  expect(await played()).toEqual(['1.00–2.40', '1.00–1.40', '2.00–2.40', '2.00–2.40']);
  await open({ 'other.jsonl': timed('Bob', 1, 'Something else.') });
  await word('else.').waitFor();
  expect(await page.getByText(/sound\.mp3|^Play$/).count()).toBe(0);
});

test('words and names from a file stay text', async () => {
  const markup = '</text></svg><b/id=made>x</b>';
  await open({ [`${markup}.jsonl`]: timed(markup, 0, markup) });
  await page.waitForSelector('aside svg');
  expect(await page.textContent('.row')).toBe(`${markup}0:00${markup} `);
  expect(await page.locator('#made').count()).toBe(0);
});

test('the example is labelled, shows pitch and fits a phone, and axe-core finds no serious fault', async () => {
  expect(await seriousFaults(page)).toEqual([]);
  await button('Try an example with synthesised sound').click();
  await page.waitForSelector('.prominence', { state: 'attached' });
  await finished();
  expect(await page.textContent('[aria-current=true]')).toBe('Example (synthesised speech)');
  await page.fill('#search', 'uh');
  await button('Settings').click();
  expect(await seriousFaults(page)).toEqual([]);
  await page.setViewportSize({ width: 400, height: 800 });
  await page.waitForFunction(() =>
    document.querySelector('.pitch svg')!.getAttribute('width')!.startsWith('3'),
  );
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(400);
  await page.setViewportSize({ width: 1280, height: 800 });
});
