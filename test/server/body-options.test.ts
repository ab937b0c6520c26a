import { afterAll, expect, test } from '@jest/globals';
import { startTestService } from '../support/service.js';

const service = await startTestService();
afterAll(() => service.close(1));
const clean = (body: string) => fetch(`${service.url}/clean`, { method: 'POST', body });
const words = ['we', 'we', 'left'];

test.each([
  ['threshold', JSON.stringify({ words, threshold: 0.9 })],
  ['treshold', JSON.stringify({ words, treshold: 0.9 })],
  ['remove_markers', JSON.stringify({ text: 'we left', remove_markers: true }, null, 2)],
  ['options', `${JSON.stringify({ words, options: {} })}\n${JSON.stringify({ words })}\n`],
  ['format', JSON.stringify({ words, format: 'srt' })],
  ['asIs', JSON.stringify({ text: 'we left', segments: [], asIs: true })],
])('the option %s in a JSON body is refused, not ignored', async (option, body) => {
  const response = await clean(body);
  expect(response.status).toBe(400);
  expect((await response.json()).error).toContain(`"${option}" in the body would be ignored`);
});

test("a transcript's other fields are not taken for options", async () => {
  expect(await (await clean(JSON.stringify({ words, id: 7, format: '2.9' }))).text()).toBe('we left\n');
});
