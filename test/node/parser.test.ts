import { expect, jest, test } from '@jest/globals';
import {
  BoundaryDetector,
  loadTranscript,
  pairedBootstrap,
  Parser,
  predictTones,
  toTranscript,
} from '../../src/index.js';
import { fakeModel } from '../support/fake-model.js';

const analyse = jest.fn(fakeModel.analyse);
jest.unstable_mockModule('../../src/node/load-model.js', () => ({
  loadModel: async () => ({ ...fakeModel, analyse }),
}));
const parser = new Parser(fakeModel);

test.each([
  ['parse', () => parser.parse('hello', { treshold: 0.9 } as never)],
  ['clean', () => parser.clean('hello', { treshold: 0.9 } as never)],
  ['stream', () => parser.stream(['hello'], { treshold: 0.9 } as never).next()],
  ['predictTones', () => predictTones('hello', { treshold: 0.9 } as never)],
  ['BoundaryDetector.load', () => BoundaryDetector.load({ treshold: 0.9 } as never)],
  ['pairedBootstrap', async () => pairedBootstrap([], [], { treshold: 0.9 } as never)],
  ['load', () => Parser.load({ treshold: 0.9 } as never)],
  ['toTranscript', () => toTranscript('hello', { treshold: 0.9 } as never)],
  ['loadTranscript', () => loadTranscript('nowhere.txt', { treshold: 0.9 } as never)],
])('%s refuses an option that it does not know', async (_, call) => {
  await expect(call()).rejects.toThrow('unknown option "treshold"; the options are ');
});

test("format gives the command's output, and names the formats that there are", async () => {
  expect(await parser.format('we we left', { format: 'linear' })).toBe('(S (EDITED XX ) XX XX )\n');
  await expect(parser.format('we left', { format: 'pdf' as never })).rejects.toThrow(
    'must be one of pretty, tree',
  );
});

test('a transcript is read from its bytes', async () => {
  const { stretches } = await toTranscript(new Uint8Array(Buffer.from('\ufeffcafé now', 'utf16le')));
  expect(stretches[0].words.map(({ word }) => word)).toEqual(['café', 'now']);
});

test('small calls to a pool at the same time share one batch, and each gets its own answer', async () => {
  const { PooledRenderer } = await import('../../src/node/renderer.js');
  const pooled = new Parser(await PooledRenderer.load({ threads: 1 }));
  const words = ['one', 'two', 'three'];
  expect(await Promise.all(words.map((word) => pooled.clean(word)))).toEqual(words);
  expect(analyse).toHaveBeenCalledTimes(1);
});
