// The page on long transcripts: how soon the first screen shows, and how it answers keys while the rest is parsed.
import { join } from 'node:path';
import { quantiles } from '../../src/core/audio/statistics.js';
import { serveStaticPage } from '../../test/support/static-site.js';
import { currentBuild } from './build.js';
import { calls } from './inputs.js';
import { WORK_FOLDER } from './measure.js';
import { type Case, COLUMNS, field, type Table } from './table.js';

const WORDS_IN_TWO_HOURS = 25_000;
const KEY_GAP_MS = 200;

// As text, because tsx adds helpers of its own to a function, which the page does not have.
const START_TIMING = `{
  globalThis.timing = { keys: [] };
  addEventListener('change', () => (timing.opened = performance.now()), true);
  const afterPaint = (then) => requestAnimationFrame(() => setTimeout(() => then(performance.now())));
  addEventListener('keydown', ({ timeStamp }) => afterPaint((now) => timing.keys.push(now - timeStamp)), true);
  new MutationObserver(() => {
    if (document.querySelector('.row')) afterPaint((now) => (timing.firstScreen ??= now));
    if (document.getElementById('summary')) timing.finished ??= performance.now();
  }).observe(document.body, { childList: true, subtree: true });
}`;

interface Timing {
  readonly opened: number;
  readonly firstScreen: number;
  readonly finished: number;
  readonly keys: number[];
}

const review =
  (wordCount: number): Case['run'] =>
  async (scale) => {
    const { path, words, speechSeconds } = await calls(scale(wordCount));
    const site = await serveStaticPage(join(WORK_FOLDER, 'page'), currentBuild().model);
    const browser = await (await import('../../test/support/browser.js')).launchChromium();
    try {
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
      await page.goto(site.url);
      await page.waitForFunction(() => performance.getEntriesByName('model loaded').length > 0);
      await page.evaluate(START_TIMING);
      await page.setInputFiles('[type=file]', path);
      await page.waitForSelector('.row');
      do {
        for (const key of ['e', 'Space']) await page.keyboard.press(key, { delay: KEY_GAP_MS });
      } while (!(await page.evaluate('timing.finished')));
      const { opened, firstScreen, finished, keys } = await page.evaluate<Timing>('timing');
      const [medianMs, slowestMs] = quantiles(Float32Array.from(keys), 0.5, 1);
      const firstScreenSeconds = (firstScreen - opened) / 1000;
      return {
        words,
        speechSeconds,
        firstScreenSeconds,
        seconds: (finished - opened) / 1000,
        medianMs,
        slowestMs,
      };
    } finally {
      await browser.close();
      site.close();
    }
  };

export const page: Table = {
  name: 'page',
  title: 'The page in Chromium',
  columns: [
    COLUMNS.words,
    { heading: 'hours', digits: 1, of: ({ speechSeconds = NaN }) => speechSeconds / 3600 },
    field('first screen, s', 'firstScreenSeconds', 2),
    field('all parsed, s', 'seconds', 1),
    field('a key meanwhile: median, ms', 'medianMs'),
    field('slowest, ms', 'slowestMs'),
  ],
  cases: [
    { name: 'page-long', label: 'timed calls', standsAlone: true, run: review(WORDS_IN_TWO_HOURS) },
    {
      name: 'page-longer',
      label: 'ten times as many',
      standsAlone: true,
      long: true,
      run: review(10 * WORDS_IN_TWO_HOURS),
    },
  ],
};
