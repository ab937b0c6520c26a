import { expect, test } from '@jest/globals';
import { setImmediate } from 'node:timers/promises';
import { mapAhead } from '../../../src/core/parse/map-ahead.js';

test('results keep their order, and no more than the given number are under way', async () => {
  let [running, most] = [0, 0];
  const slowly = async (turns: number) => {
    most = Math.max(most, ++running);
    for (let turn = 0; turn < turns; turn++) await setImmediate();
    running--;
    return turns;
  };
  const results = [];
  for await (const result of mapAhead([9, 1, 5, 2, 7, 1].values(), 3, slowly)) results.push(result);
  expect(results).toEqual([9, 1, 5, 2, 7, 1]);
  expect(most).toBe(3);
});

test('what came before a failure is still delivered', async () => {
  async function* source() {
    yield* [1, 2];
    throw new Error('line 3');
  }
  const results: number[] = [];
  const read = async () => {
    for await (const result of mapAhead(source(), 8, (item) => setImmediate(item))) results.push(result);
  };
  await expect(read()).rejects.toThrow('line 3');
  expect(results).toEqual([1, 2]);
});
