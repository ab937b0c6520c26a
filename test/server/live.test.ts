import { once } from 'node:events';
import { request } from 'node:http';
import { afterAll, expect, test } from '@jest/globals';
import { WebSocket } from 'ws';
import { startTestService } from '../support/service.js';

const service = await startTestService();
afterAll(() => service.close(1));

async function connect(path = '/live', options = {}, { url } = service) {
  const socket = new WebSocket(url.replace('http', 'ws') + path, options);
  const answers: { settled?: { clean: string }[]; pending?: { clean: string }[]; error?: string }[] = [];
  socket.on('message', (data) => answers.push(JSON.parse(String(data))));
  await once(socket, 'open');
  const closed = once(socket, 'close').then(([code]) => code);
  const send = (message: unknown) =>
    socket.send(typeof message === 'string' ? message : JSON.stringify(message));
  const ask = async (message: unknown) => (send(message), await once(socket, 'message'), answers.at(-1)!);
  const settled = () => answers.flatMap((answer) => answer.settled ?? []).map(({ clean }) => clean);
  return { socket, answers, closed, send, ask, settled };
}

test('each message is answered, and the end of the stream settles the rest', async () => {
  const { ask, closed } = await connect('/live?punctuate');
  expect(await ask({ speaker: 'A', text: 'we we laughed', partial: true })).toMatchObject({
    settled: [],
    pending: [{ clean: 'We laughed' }],
  });
  expect(await ask({ speaker: 'A', words: ['we', 'we', 'left'], endOfTurn: true })).toMatchObject({
    settled: [{ speaker: 'A', clean: 'We left.' }],
    pending: [],
  });
  await ask({ type: 'Results', is_final: true, channel: { alternatives: [{ transcript: 'uh yes' }] } });
  expect(await ask({ endOfStream: true })).toMatchObject({ settled: [{ clean: 'Yes.' }] });
  expect(await closed).toBe(1000);
});

test('a bad message gets an error, and its stream goes on', async () => {
  const { ask, socket } = await connect();
  await ask({ text: 'we' });
  expect(await ask('{"words": [')).toEqual({ error: 'message 2: not valid JSON (it is cut short)' });
  expect(await ask({ words: [{ start: 1 }] })).toEqual({ error: 'message 3: word 1 has no "word" text' });
  expect((await ask({ wrods: ['left'] })).error).toContain('message 4: Unrecognized key: "wrods"');
  expect(await ask({ text: 'left', endOfTurn: true })).toMatchObject({ settled: [{ clean: 'we left' }] });
  socket.close();
});

test('clients that flood, send too much at once or vanish are dropped, and another loses nothing', async () => {
  const [steady, flooding, oversized, vanishing] = await Promise.all([0, 1, 2, 3].map(() => connect()));
  await steady.ask({ text: 'one two' });
  for (let count = 0; count < 6000; count++) flooding.send({ text: 'again' });
  oversized.send({ text: 'a'.repeat(2 ** 20) });
  vanishing.send({ text: 'good' });
  vanishing.socket.terminate();
  await steady.ask({ text: 'over three' });
  expect(await Promise.all([flooding.closed, oversized.closed])).toEqual([1008, 1009]);
  expect(flooding.answers.at(-1)?.error).toContain('over 2,000 messages or 4 MB were waiting');
  await steady.ask({ endOfStream: true });
  expect(steady.settled()).toEqual(['one two over', 'three']);
  expect(service.faults).toEqual([]);
});

test.each([
  ['/live?treshold=1', {}, 400],
  ['/parse', {}, 404],
  ['/live', { origin: 'https://example.org' }, 403],
])('a connection to %s with %j is refused with %d', async (path, options, status) => {
  await expect(connect(path, options)).rejects.toThrow(`Unexpected server response: ${status}`);
});

test('a plain request that offers HTTP/2 gets its ordinary answer', async () => {
  const headers = { connection: 'Upgrade', upgrade: 'h2c' };
  const sending = request(`${service.url}/clean`, { method: 'POST', headers }).end('we we left');
  const [response] = await once(sending, 'response');
  expect((await response.toArray()).join('')).toBe('we left\n');
});

test('streams count towards the limit on requests, and a service that stops settles their words first', async () => {
  const small = await startTestService({ maxRequests: 1 });
  const { ask, closed, settled } = await connect('/live', {}, small);
  await expect(connect('/live', {}, small)).rejects.toThrow('429');
  await ask({ text: 'we we left' });
  expect(await small.close(30)).toBe(true);
  expect([await closed, settled()]).toEqual([1001, ['we left']]);
});
