// The delay and accuracy of docs/accuracy.md: calls fed word by word, with times and no punctuation, beside the batch.
// Usage: tsx bench/live/main.ts MODEL DEV.jsonl.gz
import { isDeepStrictEqual } from 'node:util';
import groupBy from 'lodash-es/groupBy.js';
import mapValues from 'lodash-es/mapValues.js';
import { quantiles } from '../../src/core/audio/statistics.js';
import { pairTrees } from '../../src/evaluation/pair-trees.js';
import { countPairs, loadTreebank, Parser, readTreebank, scoresOf, type Sentence } from '../../src/index.js';
import { readExamples } from '../../src/training/corpora/example-file.js';
import { sidesOf } from '../../src/training/corpora/turns.js';
import { turnsOf } from '../../src/training/corpora/whole-calls.js';
import { printTable } from '../markdown.js';
import { wordByWord } from './calls.js';

const [model, dev] = process.argv.slice(2);
const parser = await Parser.load({ model });
const found = { batch: [] as string[], live: [] as string[] };
/** For each sentence, what anyone said between its last word and its settling. */
const delays = { words: [] as number[], seconds: [] as number[] };
let wordCount = 0;

const wordsBySpeaker = (
  items: readonly { speaker: string | null; words: readonly { word: string }[] }[],
): object =>
  mapValues(groupBy(items, 'speaker'), (own) => own.flatMap(({ words }) => words.map(({ word }) => word)));

for (const sides of sidesOf(await readExamples(dev))) {
  const [[{ conversation }]] = sides;
  const lineOf = (sentence: Sentence): string => JSON.stringify({ ...sentence, file: conversation });
  const turns = turnsOf(sides);
  found.batch.push(...(await parser.parse(turns)).map(lineOf));

  const additions = wordByWord(turns);
  const live = parser.live({ pending: false });
  const sentences: Sentence[] = [];
  let clock = 0;
  for (const [position, addition] of [...additions, undefined].entries()) {
    clock = addition?.words[0].end ?? clock;
    for (const sentence of (await (addition ? live.add(addition) : live.end())).settled) {
      sentences.push(sentence);
      delays.words.push(position - sentence.words[sentence.words.length - 1].index);
      if (sentence.end !== null) delays.seconds.push(clock - sentence.end);
    }
  }
  if (!isDeepStrictEqual(wordsBySpeaker(sentences), wordsBySpeaker(additions)))
    throw new Error(`${conversation}: the settled words are not those that were added`);
  found.live.push(...sentences.map(lineOf));
  wordCount += additions.length;
}

const gold = await loadTreebank(dev);
const rows: string[][] = [];
for (const [name, lines] of Object.entries(found)) {
  const scores = scoresOf(countPairs(pairTrees(gold, await readTreebank(lines.join('\n')), { align: true })));
  rows.push([name, ...[scores.sentenceEndF1, scores.editedF1, scores.f1].map((value) => value.toFixed(1))]);
}
printTable(
  `${model}: ${wordCount} words, each settled once`,
  ['', 'sentence-end F1', 'EDITED F1', 'parse F1'],
  rows,
);
printTable(
  "delay after a sentence's end",
  ['in', 'median', '95th percentile'],
  Object.entries(delays).map(([unit, values]) => [
    unit,
    ...quantiles(values, 0.5, 0.95).map((value) => value.toFixed(unit === 'words' ? 0 : 1)),
  ]),
);
