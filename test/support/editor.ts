// What a user does on the page, for its tests.
import type { Page } from 'playwright-core';

export function editorOn(page: Page) {
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const finished = () => page.textContent('#summary');
  return {
    button,
    finished,
    word: (text: string) => page.locator('[data-index]').getByText(text, { exact: true }).first(),
    struck: () => page.locator('.transcript del').allTextContents(),

    async paste(text: string) {
      await page.fill('#text', text);
      await button('Clean').click();
      await finished();
    },

    async open(files: Record<string, string | Buffer>) {
      const [chooser] = await Promise.all([
        page.waitForEvent('filechooser'),
        page.getByRole('button', { name: /^Open/ }).click(),
      ]);
      await chooser.setFiles(
        Object.entries(files).map(([name, content]) => ({
          name,
          mimeType: '',
          buffer: Buffer.from(content),
        })),
      );
    },

    async copy() {
      await button('Copy').click();
      await page.getByText('Copied', { exact: true }).waitFor();
      return page.evaluate(() => navigator.clipboard.readText());
    },

    /** Gives a function that returns the parts played since it was last called, in seconds. */
    async listen() {
      const parts = await page.evaluateHandle(() => {
        const [played, { start }] = [[] as string[], AudioBufferSourceNode.prototype];
        AudioBufferSourceNode.prototype.start = function (when, offset, duration) {
          played.push(`${offset!.toFixed(2)}–${(offset! + duration!).toFixed(2)}`);
          start.call(this, when, offset, duration);
        };
        return played;
      });
      return () => parts.evaluate((played) => played.splice(0));
    },
  };
}
