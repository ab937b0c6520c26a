import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, describe, expect, test } from '@jest/globals';
import * as schemas from '../../src/server/schemas.js';
import { analyse, startTestService } from '../support/service.js';

const service = await startTestService();
afterAll(() => service.close(1));

const post = (path: string, body: string | FormData | Uint8Array, url = service.url) =>
  fetch(url + path, { method: 'POST', body: body as BodyInit });
const answer = async (path: string, body: string | FormData) => (await post(path, body)).text();
const health = async (url = service.url) => schemas.health.parse(await (await fetch(`${url}/health`)).json());
const until = async (requests: number, url = service.url) => {
  while ((await health(url)).requests !== requests) await delay(5);
};

function formOf(fields: Record<string, string>) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, new Blob([value]));
  return form;
}

/** A request whose body is still being sent. */
function open(path: string, start: string, url = service.url) {
  const sending = request(url + path, { method: 'POST', agent: false }).on('error', () => {});
  sending.write(start);
  const response = new Promise<IncomingMessage>((resolve) => sending.on('response', resolve));
  return { sending, response };
}

describe('answers', () => {
  test('cleans and parses any transcript, whatever its declared type', async () => {
    expect(await answer('/clean', 'Uh, we we left.\n\nyes')).toBe('We left.\n\nyes\n');
    expect(await answer('/clean', '{"segments": [{"text": " so so late"}]}')).toBe('so late\n');
    expect(await answer('/clean', formOf({ transcript: 'start,end,word\n0,1,uh\n1,2,yes' }))).toBe('yes\n');
    expect(await answer('/parse?format=tree&asIs', 'we left')).toBe('(TOP (S (NN we) (NN left)))\n');
    expect(await answer('/clean?threshold=0.95', 'we we left')).toBe('we we left\n');
    expect(await answer('/clean?removeMarkers=true', 'well yes')).toBe('yes\n');
    expect(await answer('/parse', '')).toBe('');
  });

  test('takes the options of cleaning and of reading', async () => {
    const table = 'who,start,end,said\nIda,0,1,Um.\nJon,1,4,so so bye bye\n';
    expect(await answer('/clean?column=said&format=same&keep=bye%20bye&keep=um', table)).toBe(
      table.replace('so so', 'so'),
    );
    expect(await answer('/clean?column=4&format=cuts&only=fillers', table)).toBe(
      'start,end,kind,speaker,text\n0,1,filler,,Um.\n',
    );
    expect(await answer('/clean?speakers=false', 'Ida: um yes')).toBe('yes\n');
    expect(
      await (await post('/clean?encoding=windows-1252', Buffer.from('um caf\xe9', 'latin1'))).text(),
    ).toBe('café\n');
  });

  test('scores trees from JSON or a form', async () => {
    const trees = {
      gold: '(TOP (S (NP (PRP we)) (VP (VBD left))))',
      predicted: '(TOP (S (PRP we) (VBD left)))',
    };
    for (const body of [JSON.stringify(trees), formOf(trees)]) {
      const scores = schemas.scores.parse(await (await post('/score', body)).json());
      expect(scores).toMatchObject({ precision: 100, f1: 50, sentences: 1 });
    }
  });

  test('gives a warning in a header', async () => {
    const response = await post('/clean', 'start,end,word\n40,41,we\n32,33,lèft\n');
    expect(response.headers.get('speechtree-warning')).toContain('time runs backwards');
  });

  test('the OpenAPI document lists the options, and describes a sentence in full', async () => {
    const { paths } = await (await fetch(`${service.url}/openapi.json`)).json();
    expect(Object.keys(paths)).toEqual(['/parse', '/clean', '/punctuate', '/score', '/view', '/health']);
    expect(paths['/clean'].post.parameters).toContainEqual(
      expect.objectContaining({
        name: 'threshold',
        schema: { type: 'number', minimum: 0, maximum: 1, default: 0.5 },
      }),
    );
    const sentence = JSON.parse(await answer('/parse', '00:01.000 --> 00:02.000\nwe we left'));
    expect(schemas.sentence.parse(sentence)).toEqual(sentence);
    const view = JSON.parse(await answer('/view', 'we we left'));
    expect(schemas.view.parse(view)).toEqual(view);
  });

  test('64 clients each get their own answer, from shared batches', async () => {
    analyse.mockClear();
    const words = Array.from({ length: 64 }, (_, i) => `word${i}`);
    const answers = await Promise.all(words.map((word) => answer('/clean', `uh ${word}`)));
    expect(answers).toEqual(words.map((word) => `${word}\n`));
    expect(analyse.mock.calls.length).toBeLessThan(64);
  });

  test('a long answer is streamed whole', async () => {
    const response = await post('/parse', 'we left\n'.repeat(1000));
    expect(response.headers.get('content-length')).toBeNull();
    expect((await response.text()).trim().split('\n')).toHaveLength(1000);
  });
});

describe('live input', () => {
  test('each line is answered before the next is sent', async () => {
    const { sending, response } = open('/clean', 'uh we left\n');
    const lines = createInterface(await response)[Symbol.asyncIterator]();
    expect((await lines.next()).value).toBe('we left');
    sending.end('so so late');
    expect((await lines.next()).value).toBe('so late');
    expect((await lines.next()).done).toBe(true);
  });

  test('a late fault ends JSON Lines with an error, and cuts other formats off', async () => {
    const line = '{"words": [{"word": "yes"}]}\n';
    const [jsonl, trees] = [open('/parse?asIs', line), open('/parse?asIs&format=tree', line)];
    const responses = await Promise.all([jsonl.response, trees.response]);
    for (const { sending } of [jsonl, trees]) sending.end('oops\n');
    const [whole, cut] = await Promise.allSettled(responses.map((response) => text(response)));
    expect(whole).toMatchObject({
      value: expect.stringMatching(/"yes".*\n\{"error":"line 2: not valid JSON.*\n$/),
    });
    expect(cut.status).toBe('rejected');
  });
});

describe('refusals', () => {
  test.each([
    ['/parse', `${'{"words": [{"word": "a"}]}\n'.repeat(5000)}{"words": [`, 400, 'line 5001: not valid JSON'],
    ['/parse', '['.repeat(1000), 400, 'nested deeper'],
    ['/parse', new Uint8Array([0x63, 0xe9, 0x20]), 400, 'not UTF-8'],
    ['/clean', '{"language": "de", "text": "um acht Uhr"}', 400, 'German'],
    ['/clean?treshold=1', 'a', 400, '"treshold"; the keys are'],
    ['/clean?threshold=2', 'a', 400, 'threshold: Too big'],
    ['/clean?format=svg', 'a', 400, 'format: Invalid option'],
    ['/clean', formOf({ text: 'a' }), 400, 'unexpected field "text"'],
    ['/score', '{"gold": "(S (NN a))"}', 400, 'predicted: Invalid input'],
    ['/score', '{"gold": "(S (NN a))", "predicted": "(S (NN a)"}', 400, 'predicted: line 1'],
    ['/clean', 'a '.repeat(2 ** 20), 413, 'over the limit of 1 MB'],
    ['/parse?format=svg', 'a\n'.repeat(20_001), 413, 'over the limit of 20,000 words'],
    ['/nothing', 'a', 404, 'no such path'],
  ])('%s (%#)', async (path, body, status, message) => {
    const response = await post(path, body);
    expect([response.status, (await response.json()).error]).toEqual([
      status,
      expect.stringContaining(message),
    ]);
  });

  test('a body of unknown length has the same limit', async () => {
    expect((await open('/clean', 'a'.repeat(2 ** 20 + 1)).response).statusCode).toBe(413);
  });

  test('a path in a request is never read', async () => {
    expect(await answer('/clean', 'package.json')).toBe('package.json\n');
    expect(await answer('/clean?audio=package.json', 'a')).toContain('Unrecognized key');
    expect(await answer('/clean?model=models', 'a')).toContain('Unrecognized key');
    expect(await answer('/clean', formOf({ transcript: 'a', audio: 'missing.wav' }))).toContain(
      'audio: this is not a WAV',
    );
    expect(await answer('/score', '{"gold": "package.json", "predicted": ""}')).toContain(
      'but found \\"package.json',
    );
    expect((await fetch(`${service.url}/package.json`)).status).toBe(404);
  });

  test("another site's page may not post", async () => {
    const sending = request(`${service.url}/clean`, {
      method: 'POST',
      headers: { 'sec-fetch-site': 'cross-site' },
    });
    expect((await once(sending.end('a'), 'response'))[0].resume().statusCode).toBe(403);
  });

  test('a full queue gives 429, until a client leaves', async () => {
    const small = await startTestService({ maxRequests: 1 });
    const { sending } = open('/clean', 'we', small.url);
    await until(1, small.url);
    const refused = await post('/clean', 'yes', small.url);
    expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '1']);
    sending.destroy();
    await until(0, small.url);
    expect(await (await post('/clean', 'yes', small.url)).text()).toBe('yes\n');
    await small.close(1);
  });

  test('broken and abandoned requests leave it serving, with nothing held', async () => {
    const { port } = new URL(service.url);
    const long = 'we left\n'.repeat(5000);
    const head = (length: number) =>
      `POST /parse HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${length}\r\n\r\n`;
    for (const sent of ['not HTTP\r\n\r\n', `${head(100)}we`, head(long.length) + long]) {
      const socket = connect(Number(port), '127.0.0.1').on('error', () => {});
      socket.write(sent);
      await (sent.endsWith('we') ? until(1) : once(socket, 'data'));
      socket.destroy();
      await until(0);
    }
    expect(await answer('/clean', 'yes')).toBe('yes\n');
    expect(service.faults).toEqual([]);
  });

  test('a fault of its own is logged and not told', async () => {
    analyse.mockRejectedValueOnce(new Error('secret detail'));
    const response = await post('/clean', 'yes');
    expect([response.status, await response.text()]).toEqual([500, expect.not.stringContaining('secret')]);
    expect(service.faults.splice(0)).toMatchObject([{ message: 'secret detail' }]);
  });
});

describe('closing', () => {
  test('finishes the requests under way', async () => {
    const closing = await startTestService();
    const { sending, response } = open('/clean', 'we we', closing.url);
    await until(1, closing.url);
    const closed = closing.close(60);
    expect((await post('/clean', 'yes', closing.url)).status).toBe(503);
    sending.end(' left');
    expect(await text(await response)).toBe('we left\n');
    expect(await closed).toBe(true);
  });

  test('cuts off one that outlasts the grace', async () => {
    const closing = await startTestService();
    open('/clean', 'we', closing.url);
    await until(1, closing.url);
    expect(await closing.close(0)).toBe(false);
  });
});
