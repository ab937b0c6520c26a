// The service's page in Chromium, with the default model in the browser and an aligner of rules in the service.
import { execFileSync } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, expect, test } from '@jest/globals';
import type { WordAligner } from '../../src/core/audio/add-times.js';
import { launchChromium, watch } from '../support/browser.js';
import { editorOn } from '../support/editor.js';
import { startTestService } from '../support/service.js';

const events = new EventEmitter();
let isEndless = true;
const aligner: WordAligner = {
  async align(_clip, words, onSeconds) {
    events.emit('started');
    try {
      while (isEndless) await delay(20).then(() => onSeconds!(0));
    } finally {
      events.emit('ended');
    }
    return words.map((_, at) => ({ start: 1 + at / 2, end: 1.5 + at / 2 }));
  },
};
const service = await startTestService({ aligner: aligner as unknown as string, maxBodyBytes: 200_000 });
const browser = await launchChromium();
afterAll(async () => {
  await browser.close();
  await service.close(1);
});

test('alignment is announced, can be cancelled, keeps the decisions, and then the words play', async () => {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const seen = watch(page);
  const { button, finished, listen, open, struck, word } = editorOn(page);
  const posts = () => seen.urls.filter((url) => url.includes('/parse?')).length;
  await page.goto(service.url);
  const played = await listen();
  const example = 'src/web/page/static/synthesised-example.mp3';
  const wav = execFileSync('ffmpeg', [
    '-v',
    'error',
    '-i',
    example,
    '-t',
    '5',
    '-ar',
    '44100',
    '-f',
    'wav',
    '-',
  ]);
  expect(wav.length).toBeGreaterThan(400_000);

  await open({ 'call.txt': 'Uh, we left, um, today.', 'call.wav': wav });
  await finished();
  expect(await struck()).toEqual(['Uh,', 'um,']);
  await word('Uh,').click();
  await page.getByText(/sends the transcript and the recording .* downloads a model/).waitFor();
  expect(posts()).toBe(0);

  await Promise.all([once(events, 'started'), button('Send and align').click()]);
  await Promise.all([once(events, 'ended'), button('Cancel').click()]);
  isEndless = false;
  await button('Send and align').click();
  await button('Play we').click();
  await page.waitForSelector('.pitch svg');
  const [[start, end]] = (await played()).map((part) => part.split('–').map(Number));
  // The ends of a word move a little, to where its sound is.
  expect(start).toBeGreaterThanOrEqual(1.5);
  expect(end).toBeLessThanOrEqual(2);
  expect([await struck(), posts(), seen.errors]).toEqual([['um,'], 2, []]);
});
