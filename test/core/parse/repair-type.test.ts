import { expect, test } from '@jest/globals';
import { repairTypeOf, wordsOfLeaves } from '../../../src/core/parse/repair-type.js';

test.each([
  ['part-word repetition', 'ca-', 'cats sleep', true],
  ['part-word repetition', 'c-', 'ca- cats', true],
  ['word repetition', 'the', 'uh the cat', true],
  ['word repetition', "it 's", "it 's late", false],
  ['phrase repetition', 'we uh went', 'we went home', true],
  ['phrase repetition', 'we we-', 'we went home', true],
  ['revision', 'it', "it 's late", true],
  ['revision', 'do-', 'cats sleep', true],
  ['revision', 'we went', 'we walked', true],
  ['restart', 'we went', 'it rained', false],
])('a %s: "%s" then "%s"', (type, reparandum, following, isReplaced) => {
  const [before, after] = [reparandum, following].map((text) => wordsOfLeaves(text.split(' ')));
  expect(repairTypeOf(before, after, isReplaced)).toBe(type);
});
