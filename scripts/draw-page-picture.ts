// Usage: npx tsx scripts/draw-page-picture.ts
// Takes docs/page.png from the built page and its example. ffmpeg cuts it down to a small palette.
import { execFileSync } from 'node:child_process';
import { launchChromium } from '../test/support/browser.js';
import { serveStaticPage } from '../test/support/static-site.js';

const PALETTE = 'split[picture][copy];[copy]palettegen=96[colours];[picture][colours]paletteuse=dither=none';

const site = await serveStaticPage('runs/page');
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 740 } });
  page.setDefaultTimeout(120_000);
  await page.goto(site.url);
  await page.getByRole('button', { name: 'Try an example' }).click();
  await page.waitForSelector('#summary');
  await page.locator('[data-index]').getByText('ready?').click();
  await page.waitForSelector('.prominence', { state: 'attached' });
  await page.mouse.move(0, 0);
  const input = await page.screenshot();
  execFileSync('ffmpeg', ['-v', 'error', '-i', '-', '-filter_complex', PALETTE, '-y', 'docs/page.png'], {
    input,
  });
} finally {
  await browser.close();
  site.close();
}
