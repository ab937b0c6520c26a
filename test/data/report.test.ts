// The HTML report in Chromium.
import { afterAll, expect, test } from '@jest/globals';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { evaluate } from '../../src/evaluation/evaluation.js';
import { writeHtmlReport } from '../../src/evaluation/report/html-report.js';
import { temporaryFolder } from '../support/temporary-folder.js';
import { pairTexts, tagged } from '../support/trees.js';

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
afterAll(() => browser.close());

test('the report draws and filters sentences, keeps words as text, and asks for nothing else', async () => {
  const odd = '(NN <script>document.title=1</script>)';
  const file = (repair: string, last: string) =>
    [...Array.from({ length: 50 }, (_, index) => tagged(`(S ${repair} we word${index})`)), last].join('\n');
  const gold = file('(EDITED we)', `(S (NP ${odd}))`);
  const systems = await Promise.all(
    [file('we', `(S (NP ${odd}))`), file('(EDITED we)', `(S ${odd})`)].map(async (text) => ({
      ...evaluate(await pairTexts(gold, text)),
      name: 'trees',
    })),
  );
  const path = join(temporaryFolder(), 'report.html');
  writeFileSync(path, writeHtmlReport('gold', systems));

  const page = await browser.newPage();
  const events: string[] = [];
  page.on('request', (request) => events.push(request.url()));
  page.on('console', (message) => events.push(message.text()));
  page.on('pageerror', (error) => events.push(error.message));
  await page.goto(pathToFileURL(path).href);
  const shown = () => page.locator('article').count();

  expect([await page.textContent('output'), await shown()]).toEqual(['51 of 51', 20]);
  await page.click('#more');
  expect(await shown()).toBe(40);
  await page.selectOption('[name=type]', 'Missed EDITED');
  await page.fill('[name=words]', 'WORD41');
  expect(await page.textContent('article li')).toBe('Missed EDITED add EDITED over NN: we');
  expect(await page.locator('article svg .words').allTextContents()).toEqual(['weweword41', 'weweword41']);

  await page.fill('[name=words]', '');
  await page.selectOption('[name=type]', '');
  await page.selectOption('[name=outcome]', 'a');
  expect(await page.locator('article svg .words').first().textContent()).toBe(
    '<script>document.title=1</script>',
  );
  expect([await shown(), await page.title()]).toEqual([1, 'Parse report: trees and trees']);
  expect(events).toEqual([pathToFileURL(path).href]);
});
