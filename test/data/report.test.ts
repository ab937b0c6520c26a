// The HTML report in Chromium. Its script comes from `npm run build`.
import { afterAll, afterEach, beforeEach, expect, test } from '@jest/globals';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { evaluate } from '../../src/evaluation/evaluation.js';
import { writeHtmlReport } from '../../src/evaluation/report/html-report.js';
import { download, launchChromium, seriousFaults, tabTo, watch } from '../support/browser.js';
import { temporaryFolder } from '../support/temporary-folder.js';
import { pairTexts, tagged } from '../support/trees.js';

const ODD = '(NN <script>document.title=1</script>)';
const LONG = Array.from({ length: 17 }, () => '(S (NP people) (VP wanted (NP everything)))').join(' ');
const treebank = (repair: string, ...rest: string[]) =>
  [...Array.from({ length: 30 }, (_, index) => tagged(`(S ${repair} we word${index})`)), ...rest].join('\n');
const RIGHT = [tagged("(S (NP I) (VP do n't (VP see (NP (NP it) (PP in (NP there))))))"), `(S (NP ${ODD}))`];
const GOLD = treebank('(EDITED we)', ...RIGHT, tagged(`(S ${LONG})`));
const A = treebank('we', ...RIGHT, tagged(`(S ${LONG})`));
const B = treebank(
  '(EDITED we)',
  tagged("(S (ADVP I) (VP do n't (VP see (NP it) (PP in (NP there)))))"),
  `(S ${ODD})`,
  tagged(`(S ${LONG})`),
);

const path = join(temporaryFolder(), 'report.html');
const systems = await Promise.all([A, B].map(async (text) => evaluate(await pairTexts(GOLD, text))));
writeFileSync(
  path,
  writeHtmlReport(
    'gold',
    systems.map((system) => ({ ...system, name: 'trees' })),
  ),
);
const url = pathToFileURL(path).href;

const browser = await launchChromium();
const page = await browser.newPage();
const seen = watch(page);

afterAll(() => browser.close());
beforeEach(async () => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto('about:blank');
});
afterEach(() => {
  expect(seen.errors).toEqual([]);
  expect(seen.urls.filter((asked) => !asked.startsWith(url))).toEqual([]);
});

const expectCount = (count: number) => page.getByText(`${count} of 33 sentences`, { exact: true }).waitFor();
const numbers = () => page.locator('h3 a').allTextContents();
const button = (name: string) => page.getByRole('button', { name });

test('a bar leads to its sentences, and the view survives a reload and Back', async () => {
  await page.goto(url);
  await page.getByRole('link', { name: 'A: Missed EDITED, 30' }).click();
  await expectCount(30);
  expect((await page.locator('article').first().boundingBox())!.y).toBeLessThan(250);
  await page.getByRole('searchbox').pressSequentially('WORD2');
  await expectCount(1);
  await page.reload();
  await expectCount(1);
  expect([await numbers(), await page.inputValue('[name=type]')]).toEqual([['#3'], 'Missed EDITED']);
  await page.goBack();
  await expectCount(30);
  expect(await page.inputValue('[name=words]')).toBe('');
  await page.goBack();
  await expectCount(33);
  await page.getByRole('link', { name: 'B: 6–10 words' }).click();
  await expectCount(1);
});

test('the filters stay on top after scrolling, and a new filter starts at its first sentence', async () => {
  await page.goto(`${url}#show=wrong`);
  await button('Show more').click();
  await page.locator('article').nth(25).locator('svg').first().scrollIntoViewIfNeeded();
  const { x, y } = (await page.getByRole('searchbox').boundingBox())!;
  await page.mouse.click(x + 10, y + 10);
  await page.keyboard.type('we');
  await expectCount(30);
  expect((await page.locator('article').first().boundingBox())!.y).toBeGreaterThan(50);
});

test("by keyboard alone: B's own errors, a bracket's error, and an error's brackets", async () => {
  await page.goto(url);
  await tabTo(page.locator('[name=errors]'));
  await page.keyboard.press('End');
  await expectCount(2);
  const predicted = page.locator('.tree').nth(1);
  await tabTo(predicted.getByRole('button', { name: 'relabel ADVP as NP' }));
  await page.keyboard.press('Enter');
  expect(await page.textContent('[aria-pressed=true]')).toBe('Single Word Phrase relabel ADVP as NP: i');
  expect(await page.locator('text.picked').allTextContents()).toEqual(['NP', 'i', 'ADVP', 'i']);
  await tabTo(page.locator('.tree').first().getByRole('button', { name: 'relabel' }));
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Space');
  await page.reload();
  expect(await page.textContent('[aria-pressed=true]')).toContain('PP Attachment');
  await page.locator('li button', { hasText: 'relabel' }).click();
  expect(await page.locator('.phrases .picked').allTextContents()).toEqual(['NP', 'ADVP']);
});

test('words stay text, and axe-core finds no serious fault', async () => {
  await page.goto(`${url}#errors=b&tables=open&error=32.B1`);
  await page.locator('article').nth(1).locator('.picked').first().waitFor();
  expect(await page.locator('.words').last().textContent()).toBe('<script>document.title=1</script>');
  expect(await page.title()).toBe('Parse report: trees and trees');
  expect(await seriousFaults(page)).toEqual([]);
  const cutOff = await page.$$eval(
    '.table',
    (all) => all.filter((one) => one.scrollWidth > one.clientWidth).length,
  );
  expect(cutOff).toBe(0);
});

test('a tree of 51 words keeps its type size on a phone, in print and in a saved file', async () => {
  const drawn = () =>
    page.$$eval('.tree svg', (rows) => ({
      shrunk: rows.some((row) => row.clientWidth < Number(row.getAttribute('width'))),
      widest: Math.max(...rows.map((row) => row.clientWidth)),
      words: rows.flatMap((row) => [...row.querySelectorAll('.words text')]).length,
    }));
  await page.setViewportSize({ width: 400, height: 800 });
  await page.goto(`${url}#words=%2333`);
  await page.waitForSelector('.tree svg');
  expect(await drawn()).toMatchObject({ shrunk: false, words: 51 });
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(400);

  await page.setViewportSize({ width: 1280, height: 800 });
  await page.waitForFunction(() => document.querySelector('.tree svg')!.clientWidth > 640);
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  expect((await drawn()).widest).toBeLessThanOrEqual(640);

  const { name, text } = await download(button('Save SVG of Gold'));
  expect([name, text.match(/data-leaf/g)!.length]).toEqual(['sentence-33-gold.svg', 51]);
  expect(Number(/width="(\d+)"/.exec(text)![1])).toBeLessThanOrEqual(640);
});

test('a saved chart has its key and no links, and a table is saved as LaTeX', async () => {
  await page.goto(url);
  const { name, text } = await download(page.getByRole('link', { name: 'Save SVG of Errors by type' }));
  const parts = await page.evaluate((svg) => {
    const file = new DOMParser().parseFromString(svg, 'image/svg+xml');
    return [...file.querySelectorAll('text, a, parsererror')].map(({ textContent }) => textContent);
  }, text);
  expect([name, ...parts.slice(0, 5)]).toEqual([
    'errors-by-type.svg',
    'A: trees',
    'B: trees',
    'Missed EDITED',
    '30',
    '0',
  ]);
  expect((await download(page.getByRole('link', { name: 'LaTeX of Paired' }))).text).toContain('\\toprule');
});
