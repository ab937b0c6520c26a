// Fails if a shipped model's dev scores fall, through its weights or through the code that runs them.
import { expect, test } from '@jest/globals';
import { cleaningScores, readPairs } from '../../bench/cleaning/measures.js';
import { loadModel } from '../../src/node/load-model.js';
import { Parser } from '../../src/node/parser.js';
import { readExamples } from '../../src/training/corpora/example-file.js';
import { devScores } from '../../src/training/dev-scores.js';
import { sharedPath } from '../support/shared.js';

const dev = await readExamples(sharedPath('corpora/switchboard/dev.jsonl.gz'));

test.each([
  ['default', { 'chart F1': 86.9, 'chart EDITED F1': 85, 'attention F1': 85.5, 'sentence-end F1': 77 }],
  ['switchboard', { 'chart F1': 92, 'chart EDITED F1': 90, 'attention F1': 91.5, 'sentence-end F1': 90.3 }],
])('%s keeps its scores on the first third of Switchboard dev', async (model, floors) => {
  const scores = await devScores(await loadModel(model), dev.slice(0, 2000));
  for (const [name, floor] of Object.entries(floors)) expect(scores[name]).toBeGreaterThan(floor);
});

test('switchboard-large keeps its scores on the first 500 sentences of Switchboard dev', async () => {
  const scores = await devScores(await loadModel('switchboard-large'), dev.slice(0, 500));
  expect(scores['chart F1']).toBeGreaterThan(92.5);
  expect(scores['chart EDITED F1']).toBeGreaterThan(90.5);
  expect(scores['sentence-end F1']).toBeGreaterThan(87.5);
});

test("default keeps its scores on cleaning today's speech", async () => {
  const parser = await Parser.load();
  const scoresOn = async (name: string) => {
    const pairs = await readPairs(sharedPath('cleaning', `${name}.jsonl.gz`));
    const cleaned = await parser.clean(pairs.map(({ spoken }) => spoken).join('\n'));
    return cleaningScores(pairs, cleaned.split('\n'));
  };
  expect((await scoresOn('podcasts')).f1).toBeGreaterThan(71.4);
  expect((await scoresOn('corrections')).exact).toBeGreaterThan(83);
  expect((await scoresOn('fluent')).lostPerThousand).toBeLessThan(0.95);
});
