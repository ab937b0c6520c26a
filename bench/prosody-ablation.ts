// Tran et al.'s ablation on corpora that have trees, repairs, times and F0.
// Usage: tsx bench/prosody-ablation.ts EXAMPLES RUNS [i/n]
// EXAMPLES holds naija/ and rhapsodie/ from `corpus import`. Finished runs are kept in RUNS; i/n does one share of them.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pairedBootstrap } from '../src/evaluation/bootstrap.js';
import { countPair, type Tally } from '../src/evaluation/counts.js';
import { SPEECH_RECIPE } from '../src/evaluation/recipe.js';
import { f1Of, sumTallies } from '../src/evaluation/score.js';
import { readExamples } from '../src/training/corpora/example-file.js';
import type { Feature } from '../src/core/model/features/features.js';
import { loadModel } from '../src/node/load-model.js';
import { sentenceEndTallies } from '../src/training/dev-scores.js';
import { readRecipe, withChanges } from '../src/training/recipe.js';
import { trainParser } from '../src/training/train-parser.js';
import type { Phrase } from '../src/core/tree/tree.js';
import { printTable } from './markdown.js';

const LANGUAGES = { naija: 'pcm', rhapsodie: 'fr' };
const ROWS: Record<string, Feature[]> = {
  all: ['pause', 'duration', 'contour'],
  cnn: ['contour'],
  duration: ['duration'],
  pause: ['pause'],
  text: [],
};
const SEEDS = [1, 2, 3];
const MEASURES = ['parse F1', 'EDITED F1', 'sentence-end F1'];

const [examples, runs, share] = process.argv.slice(2);
const folderOf = (corpus: string, row: string, seed: number): string =>
  join(runs, `${corpus}-${row}-${seed}`);

/** For each measure, a tally for each test sentence or window. */
async function trainAndScore(
  corpus: string,
  language: string,
  row: string,
  seed: number,
): Promise<Tally[][]> {
  const out = folderOf(corpus, row, seed);
  const features: Feature[] = ['spelling', 'repeats', ...ROWS[row]];
  const recipe = withChanges(await readRecipe('small'), {
    train: [`${corpus}/train.jsonl.gz`],
    language,
    seed,
    features,
  });
  await trainParser(recipe, { out, data: examples, threads: 1 });
  const network = await loadModel(out);
  const test = await readExamples(join(examples, corpus, 'test.jsonl.gz'), { language });
  const counts = (await network.analyse(test, { decoder: 'chart' })).map(({ tree }, index) =>
    countPair({ gold: test[index].tree as Phrase, predicted: tree as Phrase }, SPEECH_RECIPE),
  );
  return [
    counts.map(({ brackets }) => brackets),
    counts.map(({ editedWords }) => editedWords),
    await sentenceEndTallies(network, test),
  ];
}

const jobs = Object.keys(ROWS).flatMap((row) =>
  Object.entries(LANGUAGES).flatMap(([corpus, language]) =>
    SEEDS.map((seed) => ({ corpus, language, row, seed })),
  ),
);
const [part, parts] = (share ?? '1/1').split('/').map(Number);
for (const { corpus, language, row, seed } of jobs.filter((_, index) => index % parts === part - 1)) {
  const file = `${folderOf(corpus, row, seed)}.json`;
  if (!existsSync(file))
    writeFileSync(file, JSON.stringify(await trainAndScore(corpus, language, row, seed)));
}

function cell(corpus: string, row: string, measure: number): string {
  const bySeed = (name: string): Tally[][] =>
    SEEDS.map((seed) => JSON.parse(readFileSync(`${folderOf(corpus, name, seed)}.json`, 'utf8'))[measure]);
  const pooled = (name: string): Tally[] =>
    bySeed(name).reduce((all, next) => all.map((tally, unit) => sumTallies([tally, next[unit]])));
  const { b, difference, interval } = pairedBootstrap(pooled('text'), pooled(row));
  const scores = bySeed(row).map((tallies) => f1Of(sumTallies(tallies)));
  const score = `${b.toFixed(1)} (${Math.min(...scores).toFixed(1)}–${Math.max(...scores).toFixed(1)})`;
  const signed = (value: number): string => `${value < 0 ? '' : '+'}${value.toFixed(1)}`;
  return row === 'text' ? score : `${score}; ${signed(difference)} [${interval.map(signed).join(', ')}]`;
}

for (const corpus of share ? [] : Object.keys(LANGUAGES)) {
  const rows = ['text', 'pause', 'duration', 'cnn', 'all'].map((row) => [
    row,
    ...MEASURES.map((_, measure) => cell(corpus, row, measure)),
  ]);
  printTable(corpus, ['input', ...MEASURES], rows);
}
