// The service's page in Chromium, with the model of rules. Its script comes from `npm run build`.
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { type Browser, chromium, type Page } from 'playwright-core';
import { startTestService } from '../support/service.js';
import { sharedPath } from '../support/shared.js';

const CLIP = sharedPath('samples/small-english/polyglotdb/acoustic_corpus');
const service = await startTestService({ maxBodyBytes: 2 ** 22 });
let browser: Browser;
let page: Page;
let [urls, errors]: string[][] = [];

beforeAll(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
});
afterAll(async () => {
  await browser?.close();
  await service.close(1);
});
beforeEach(async () => {
  [urls, errors] = [[], []];
  page = await browser.newPage();
  page.on('request', (request) => urls.push(request.url()));
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(service.url);
});

async function paste(text: string) {
  await page.fill('#text', text);
  await page.click('#parse');
}

async function drop(files: Record<string, Buffer>) {
  const encoded = Object.entries(files).map(([name, bytes]) => [name, bytes.toString('base64')]);
  const dataTransfer = await page.evaluateHandle((given) => {
    const transfer = new DataTransfer();
    for (const [name, data] of given)
      transfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
    return transfer;
  }, encoded);
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

test('pasted text is cleaned and drawn, and nothing is loaded from outside', async () => {
  await paste('Uh, we we left. Did you?');
  await page.waitForSelector('.tree svg');
  expect(await page.locator('#clean del').allTextContents()).toEqual(['Uh,', 'we']);
  expect(await page.textContent('#clean')).toBe('Uh, we We left. Did you? ');
  expect(await page.locator('.tree .phrases text').allTextContents()).toEqual(['S', 'EDITED', 'S']);
  expect(urls.filter((url) => !url.startsWith(service.url))).toEqual([]);
  expect(errors).toEqual([]);
});

test("users' words and names stay text", async () => {
  const markup = '</text></svg><b/id=made>x</b>';
  await paste(JSON.stringify({ speaker: markup, words: [{ word: markup, start: 0, end: 1 }] }));
  await page.waitForSelector('.tree svg');
  expect(await page.textContent('#clean')).toBe(`${markup}${markup} `);
  expect(await page.locator('#made').count()).toBe(0);
});

test('a dropped transcript and recording show pitch, and a click plays the phrase or the word', async () => {
  await page.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when, offset, duration) {
      document.title = `${offset?.toFixed(2)} to ${(offset! + duration!).toFixed(2)}`;
      start.call(this, when, offset, duration);
    };
  });
  await drop({ 'talk.TextGrid': readFileSync(`${CLIP}.TextGrid`), 'talk.wav': readFileSync(`${CLIP}.wav`) });
  await page.waitForSelector('.pitch svg');
  await page.locator('.words text').first().click();
  expect(await page.title()).toBe('1.06 to 1.20');
  await page.locator('.phrases text').first().click();
  expect(await page.title()).toBe('1.06 to 25.25');
  expect(errors).toEqual([]);
});

test('an unclear tier is named, and can then be chosen', async () => {
  await drop({
    'maus.TextGrid': readFileSync(sharedPath('samples/small-english/polyglotdb/maus_test.TextGrid')),
  });
  expect(await page.textContent('#status.failed')).toContain('1 "ORT", 2 "KAN"');
  await page.fill('#tier', 'ORT');
  await page.click('#parse');
  expect(await page.textContent('#status:has-text("sentence")')).toBe('1 sentence');
});
