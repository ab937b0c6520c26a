import { expect, test } from '@jest/globals';
import { encodeMessage, type Message } from '../../../src/core/tensor/protobuf.js';

test.each<[Message, string]>([
  [{ 1: 150 }, '089601'],
  [{ 2: 'testing' }, '120774657374696e67'],
  [{ 3: { 1: 150 } }, '1a03089601'],
  [{ 1: -2 }, '08feffffffffffffffff01'],
  [{ 5: [1, 0], 6: undefined, 20: { float: 1 } }, '28012800a5010000803f'],
])('%j is %s', (message, hex) => {
  expect(Buffer.from(encodeMessage(message)).toString('hex')).toBe(hex);
});
