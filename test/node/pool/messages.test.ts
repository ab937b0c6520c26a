import { expect, test } from '@jest/globals';
import { pack, unpack } from '../../../src/node/pool/messages.js';
import { tokenise } from '../../../src/core/tokenise/tokenise.js';

test('work reaches another process unchanged', () => {
  const words = [
    { word: 'Gonna,', index: 7, start: 1, end: 2, estimated: true as const, offsets: [3, 9] as const },
    { word: '[noise]', index: 8, start: null, end: null },
  ];
  const segment = {
    track: { speaker: 'A', channel: 1 },
    words,
    tokens: tokenise(words, { firstIndex: 7 }),
    opensWrittenSentence: false,
    continues: true,
    writing: [0.5, 0, 1, 0],
  };
  expect(unpack(pack({ kind: 'write', format: 'tree', options: {} }, [segment, segment]))).toEqual([
    segment,
    segment,
  ]);
});
