// The `serve` process itself, with the default model.
import { once } from 'node:events';
import { request } from 'node:http';
import { createInterface } from 'node:readline';
import { expect, test } from '@jest/globals';
import { speechtree, startSpeechtree } from '../support/command.js';

test('serves on loopback what the command prints, and finishes its requests on SIGTERM', async () => {
  const [first, second] = ['so I I think we should uh leave\n', 'did you um did you tell them\n'];
  const server = startSpeechtree(['serve', '--port', '0', '--threads', '1']);
  try {
    const exited = once(server, 'exit');
    const messages = createInterface(server.stderr)[Symbol.asyncIterator]();
    const [url] = /http:\/\/127\.0\.0\.1:\d+$/.exec((await messages.next()).value)!;
    const sending = request(`${url}/parse`, { method: 'POST' });
    sending.write(first);
    const [response] = await once(sending, 'response');

    server.kill('SIGTERM');
    expect((await messages.next()).value).toContain('finishing');
    sending.end(second);
    const answer = (await response.toArray()).join('');
    expect(await exited).toEqual([0, null]);
    expect(answer).toContain('"word":"them"');
    expect(answer).toBe(speechtree(['parse', '-'], first + second).stdout);
  } finally {
    server.kill('SIGKILL');
  }
});
