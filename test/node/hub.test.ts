import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { afterAll, beforeEach, expect, test } from '@jest/globals';
import { decodeSafetensors } from '../../src/core/tensor/safetensors.js';
import { pretrainedFile } from '../../src/node/hub.js';
import { streamSafetensors } from '../../src/node/safetensors-stream.js';
import { temporaryFolder } from '../support/temporary-folder.js';

let answers: [status: number, body: string][];
let requests: string[];
let home: string;
const hub = createServer(({ url, headers }, response) => {
  requests.push(`${url} ${headers.authorization ?? ''}`.trim());
  const [status, body] = answers.shift() ?? [200, 'fresh'];
  response.writeHead(status).end(body);
}).listen(0, '127.0.0.1');
await once(hub, 'listening');
afterAll(() => void hub.close().closeAllConnections());
beforeEach(() => {
  [answers, requests, home] = [[], [], temporaryFolder()];
  Object.assign(process.env, {
    HF_ENDPOINT: `http://127.0.0.1:${(hub.address() as AddressInfo).port}`,
    HF_HUB_CACHE: join(home, 'hub'),
    HF_TOKEN: '',
    HF_HUB_OFFLINE: '',
  });
});

const get = async (source = 'maker/model') => readFileSync(await pretrainedFile(source, 'vocab.txt'), 'utf8');
function put(path: string, content: string | Buffer) {
  mkdirSync(dirname(join(home, path)), { recursive: true });
  writeFileSync(join(home, path), content);
  return join(home, path);
}

test('a file is downloaded once, at its revision and with the token', async () => {
  process.env.HF_TOKEN = 'made-up';
  expect([await get('maker/model@v2'), await get('maker/model@v2')]).toEqual(['fresh', 'fresh']);
  expect(requests).toEqual(['/maker/model/resolve/v2/vocab.txt Bearer made-up']);
});

test('a busy hub is asked again, and a missing file is not', async () => {
  answers = [[503, '']];
  expect(await get()).toBe('fresh');
  answers = [[404, '']];
  await expect(get('maker/other')).rejects.toThrow('could not be had from the hub (status 404)');
  expect(requests).toHaveLength(3);
});

test("a captive portal's page is named and not kept", async () => {
  answers = [[200, '\n<!DOCTYPE html><p>Log in']];
  await expect(get()).rejects.toThrow('a web page came in its place');
  expect(await get()).toBe('fresh');
});

test('a page that is already in the cache is replaced', async () => {
  put('assets/speechtree/models--maker--model/vocab.txt', '<html>Log in</html>');
  expect(await get()).toBe('fresh');
});

test('offline, the snapshot that refs/main names is used, and nothing is asked for', async () => {
  process.env.HF_HUB_OFFLINE = '1';
  put('hub/models--maker--model/snapshots/aaa/vocab.txt', 'old');
  put('hub/models--maker--model/snapshots/bbb/vocab.txt', 'current');
  put('hub/models--maker--model/refs/main', 'bbb');
  expect(await get()).toBe('current');
  await expect(get('maker/other')).rejects.toThrow('HF_HUB_OFFLINE is set');
  expect(requests).toEqual([]);
});

test.each([
  ['F16', [0x3c00, 0xc100, 0x0001, 0x7bff], [1, -2.5, 2 ** -24, 65504]],
  ['BF16', [0x3f80, 0xc020, 0x0000, 0x4780], [1, -2.5, 0, 65536]],
])('%s weights are read as float32', async (dtype, bits, values) => {
  const header = JSON.stringify({ w: { dtype, shape: [4], data_offsets: [0, 8] } });
  const bytes = Buffer.concat(
    [BigUint64Array.of(BigInt(header.length)).buffer, Buffer.from(header), Uint16Array.from(bits).buffer].map(
      (part) => Buffer.from(part as ArrayBuffer),
    ),
  );
  expect([...decodeSafetensors(bytes, 'w').weights.get('w')!.data]).toEqual(values);
  const [[, { data }]] = await Array.fromAsync(streamSafetensors(put('model.safetensors', bytes)));
  expect([...data]).toEqual(values);
});
