import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { chromium, type Locator, type Page } from 'playwright-core';

export const launchChromium = () =>
  chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });

/** Collects the page's requests, and whatever it throws or logs as an error. */
export function watch(page: Page) {
  const seen = { urls: [] as string[], errors: [] as string[] };
  page.context().on('request', (request) => seen.urls.push(request.url()));
  page.on('pageerror', (error) => seen.errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && seen.errors.push(message.text()));
  return seen;
}

/** Clicks, and gives the name and the text of the download. */
export async function download(control: Locator) {
  const [file] = await Promise.all([control.page().waitForEvent('download'), control.click()]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), 'utf8') };
}

/** What axe-core finds serious or critical, in the light and the dark scheme. */
export async function seriousFaults(page: Page): Promise<string[]> {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'));
  const faults = [];
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"] })');
    for (const { id, impact, nodes } of violations)
      if (impact === 'serious' || impact === 'critical')
        faults.push(`${colorScheme} ${id}: ${nodes[0].html}`);
  }
  return faults;
}

/** Presses Tab until the control has the focus, as someone without a mouse would. */
export async function tabTo(control: Locator) {
  await control.waitFor({ state: 'attached' });
  for (let presses = 0; presses < 80; presses++) {
    if (await control.evaluate((element) => element === document.activeElement)) return;
    await control.page().keyboard.press('Tab');
  }
  throw new Error(`Tab does not reach ${control}`);
}
