import { expect, test } from '@jest/globals';
import { pairedBootstrap } from '../../src/evaluation/bootstrap.js';
import { compareSystems } from '../../src/evaluation/compare.js';
import { evaluate } from '../../src/evaluation/evaluation.js';
import { onSameSentences } from '../../src/evaluation/pair-trees.js';
import { scoringRecipe } from '../../src/evaluation/recipe.js';
import { drawGains } from '../../src/evaluation/report/gain-plot.js';
import { jsonLines, pairTexts, tagged } from '../support/trees.js';

const units = (isRight: (unit: number) => boolean) =>
  Array.from({ length: 400 }, (_, unit) => ({ matched: Number(isRight(unit)), gold: 1, predicted: 1 }));

test('the interval and p-value agree with the normal approximation', () => {
  // B wins 60 units and loses 40: a gain of 5 with a standard error of 2.49, so p is near 0.044.
  const { difference, interval, p } = pairedBootstrap(
    units((unit) => unit >= 60),
    units((unit) => unit < 60 || unit >= 100),
    { samples: 5000 },
  );
  expect(difference).toBe(5);
  expect(interval[0]).toBeCloseTo(0.12, 0);
  expect(interval[1]).toBeCloseTo(9.88, 0);
  expect(Math.abs(p - 0.044)).toBeLessThan(0.015);
});

test('a system is no better than itself, however much its sentences vary', () => {
  const system = units((unit) => unit % 2 === 0);
  expect(pairedBootstrap(system, system)).toMatchObject({ difference: 0, interval: [0, 0], p: 1 });
});

test('errors fall by type, on fluent and disfluent sentences apart', async () => {
  const trees = (...marks: string[]) =>
    marks.map((now, index) => tagged(`(S ${index < 2 ? '(EDITED go)' : 'we'} go ${now})`)).join('\n');
  const gold = trees('(ADVP now)', '(ADVP now)', '(ADVP now)');
  const [a, b] = await Promise.all(
    [trees('now', 'now', 'now'), trees('now', '(ADVP now)', 'now')].map((text) => pairTexts(gold, text)),
  );
  expect(compareSystems(evaluate(a), evaluate(b)).errorTypes).toEqual([
    {
      type: 'Single Word Phrase',
      fluent: { a: 1, b: 1, reduction: 0, interval: [0, 0] },
      disfluent: { a: 2, b: 1, reduction: 50, interval: [0, 100] },
      all: { a: 3, b: 2, reduction: 100 / 3, interval: [0, 100] },
    },
  ]);
  expect(() => compareSystems(evaluate(a), evaluate(b), { resample: 'conversations' })).toThrow(
    'gold: resampling conversations needs',
  );
});

test('systems that find different sentences are resampled between the ends that they share', async () => {
  const lines = (...trees: string[]) =>
    jsonLines(...trees.map((tree) => ({ speaker: 'A', tree: tagged(tree) })));
  const gold = lines('(S (EDITED a))', '(S b)', '(S c)');
  const [a, b] = await Promise.all(
    [lines('(S a b)', '(S c)'), lines('(S a)', '(S b)', '(X c)')].map((text) =>
      pairTexts(gold, text, { align: true }),
    ),
  );
  expect(compareSystems(evaluate(a), evaluate(b))).toMatchObject({
    units: 2,
    measures: { sentenceEndF1: { a: 80, b: 100 }, fluentF1: { a: 100, b: 0 } },
  });
});

test('a sentence that is skipped for one system is skipped for both', async () => {
  const gold = tagged('(S a)\n(S b)');
  const pairings = await Promise.all(
    [gold, tagged('(())\n(S b)')].map((text) => pairTexts(gold, text, { skipMismatched: true })),
  );
  expect(onSameSentences(pairings).map(({ pairs }) => pairs.map(({ number }) => number))).toEqual([[2], [2]]);
});

test('gains are given by length, and INTJ makes a sentence disfluent if so asked', async () => {
  const gold = tagged('(S (INTJ uh) go)\n(S (NP a b c) d e f)');
  const recipe = scoringRecipe({ disfluent: ['EDITED', 'INTJ'] });
  const [a, b] = await Promise.all(
    [tagged('(S uh go)\n(S (NP a b c) d e f)'), gold].map((text) => pairTexts(gold, text, { recipe })),
  );
  const comparison = compareSystems(evaluate(a), evaluate(b));
  expect(comparison).toMatchObject({
    measures: { fluentF1: { a: 100, b: 100 }, disfluentF1: { a: 200 / 3, b: 100 } },
    byLength: [
      { group: '1–5', a: 200 / 3, b: 100 },
      { group: '6–10', difference: 0 },
    ],
  });
  const figure = drawGains(comparison, ['<a>', 'b'], ['length']);
  expect(figure).toContain('A: &lt;a&gt;');
  expect(figure).toMatch(/1–5 words.*\+33\.33 \[\+0\.00, \+33\.33\]/);
});
