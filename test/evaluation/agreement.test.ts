import { expect, test } from '@jest/globals';
import { confusionMatrix, correlation, kappa } from '../../src/evaluation/agreement.js';

test("the first of Anscombe's data sets has r = 0.816", () => {
  const x = [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5];
  expect(correlation(x, [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68])).toBeCloseTo(
    0.816,
    3,
  );
});

test('kappa is 0.4 where 70% agree and chance gives 50%', () => {
  expect(
    kappa([
      [20, 5],
      [10, 15],
    ]),
  ).toBeCloseTo(0.4);
});

test('the rows of a confusion matrix are the gold labels', () => {
  expect(confusionMatrix(['a', 'b'], ['a', 'a', 'b'], ['a', 'b', 'b'])).toEqual([
    [1, 1],
    [0, 1],
  ]);
});
