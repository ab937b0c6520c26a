import { afterAll, expect, test } from '@jest/globals';
import { startTestService } from '../support/service.js';

const service = await startTestService();
afterAll(() => service.close(1));
const post = (path: string, body: unknown) =>
  fetch(service.url + path, { method: 'POST', body: typeof body === 'string' ? body : JSON.stringify(body) });
const words = ['we', 'we', 'left'];
const text = 'well we we left';

test.each([
  [{ text }, 'well we left\n'],
  [{ text, threshold: 0.95 }, 'well we we left\n'],
  [{ text, removeMarkers: true, keep: null }, 'we left\n'],
  [{ text, options: { keep: ['we we'] } }, 'well we we left\n'],
  [{ speaker: 'A', words, punctuate: true }, 'We left.\n'],
  [{ transcript: { text, segments: [] }, only: 'fillers' }, 'well we we left\n'],
  [
    { transcript: '1\n00:00:01,000 --> 00:00:02,000\nuh yes\n', format: 'same' },
    '1\n00:00:01,000 --> 00:00:02,000\nyes\n',
  ],
  [{ words, id: 7, format: '2.9' }, 'we left\n'],
  [JSON.stringify({ text, punctuate: true }, null, 2), 'Well we left.\n'],
  [`${JSON.stringify({ text, punctuate: true })}\r\n`, 'Well we left.\n'],
])('the body %j is cleaned with its options', async (body, cleaned) => {
  expect(await (await post('/clean', body)).text()).toBe(cleaned);
});

test('an option in the body goes before the one in the query', async () => {
  expect(await (await post('/clean?threshold=0.95&punctuate', { text, threshold: 0.5 })).text()).toBe(
    'Well we left.\n',
  );
});

test('format=json gives the text and the sentences in one object', async () => {
  const response = await post('/clean?format=json', 'we we left over yes\nuh no');
  expect(response.headers.get('content-type')).toMatch(/^application\/json/);
  expect(await response.json()).toMatchObject({
    text: 'we left over yes\nno',
    sentences: [{ clean: 'we left over' }, { clean: 'yes' }, { clean: 'no' }],
  });
});

test('a list of texts gives a list of answers, and no sentence runs from one into the next', async () => {
  const texts = ['we we', '', 'we left\nuh yes'];
  expect(await (await post('/clean', texts)).json()).toEqual(['we', '', 'we left\nyes']);
  expect(await (await post('/punctuate', { texts })).json()).toEqual(['We we.', '', 'We left.\nUh yes.']);
  expect(await (await post('/parse', { texts })).json()).toMatchObject([
    { text: 'we', sentences: [{ tree: '(TOP (S (EDITED (NN we)) (NN we)))' }] },
    { text: '', sentences: [] },
    { text: 'we left\nyes' },
  ]);
  expect(await (await post('/clean', { texts: [] })).json()).toEqual([]);
});

test.each([
  [{ words, treshold: 0.9 }, 'Unrecognized key: "treshold"'],
  [{ text, remove_markers: true }, 'Unrecognized key: "remove_markers"'],
  [{ texts: [text], colour: 'red' }, 'Unrecognized key: "colour"'],
  [{ text, threshold: 'high' }, 'threshold: '],
  [{ texts: [text, 7] }, 'texts[1]: '],
  [{ texts: [text], text }, 'send just one of "texts", "text"'],
  [{ texts: Array(10_001).fill('') }, 'texts: Too big'],
  [{ threshold: 0.9 }, 'the body has options but no "text"'],
  [{ text, segments: [], asIs: true }, 'send {"transcript": {…}, "asIs": …}'],
  [`${JSON.stringify({ words, threshold: 1 })}\n${JSON.stringify({ words })}\n`, 'give it in the query'],
])('mistake %# in a JSON body is named, not ignored', async (body, cause) => {
  const response = await post('/clean', body);
  expect([response.status, (await response.json()).error]).toEqual([400, expect.stringContaining(cause)]);
});
