// What times and the CNN add on the dev interviews, each read as one stream with no speakers, case or punctuation.
// Usage: tsx bench/audio/interviews.ts EXAMPLES RECORDINGS MODEL
// The words' times are those that the aligner found when the corpus was imported.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import groupBy from 'lodash-es/groupBy.js';
import type { Sentence } from '../../src/core/parse/sentence.js';
import { readExamples } from '../../src/training/corpora/example-file.js';
import type { Example } from '../../src/training/corpora/example.js';
import { findRecordings, stemOf } from '../../src/training/corpora/source-files.js';
import { seededRandom, randomBelow } from '../../src/core/tensor/random.js';
import { f1Of, sumTallies } from '../../src/evaluation/score.js';
import type { Tally } from '../../src/evaluation/counts.js';
import { isClitic } from '../../src/core/tokenise/english.js';
import { printTable } from '../markdown.js';

const [examples, recordingsFolder, model] = process.argv.slice(2);
const interviews = groupBy(await readExamples(join(examples, 'interviews/dev.jsonl.gz')), 'conversation');
const recordings = await findRecordings(recordingsFolder);
const RESAMPLES = 2000;

/** Contractions are whole again, as a recogniser writes them. */
function wordsOf({ tokens }: Example): { word: string; start: number | null; end: number | null }[] {
  const words: ReturnType<typeof wordsOf> = [];
  for (const { text, start, end } of tokens) {
    const last = words.at(-1);
    if (last && isClitic(text)) Object.assign(last, { word: last.word + text, end });
    else words.push({ word: text.replace(/-$/, ''), start, end });
  }
  return words;
}

/** For each gold sentence. A question is right only if it ends where the gold one does. */
function talliesOf(flags: (recording: string) => string[]): Record<'ends' | 'questions', Tally>[] {
  return Object.entries(interviews).flatMap(([name, gold]) => {
    const recording = recordings.find((file) => stemOf(file) === name) as string;
    const command = [
      'dist/cli.js',
      'parse',
      '-',
      '--from',
      'jsonl',
      '--format',
      'jsonl',
      '--model',
      model,
      ...flags(recording),
    ];
    const output = execFileSync(process.execPath, command, {
      input: `${JSON.stringify({ words: gold.flatMap(wordsOf) })}\n`,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
    const found = output
      .trimEnd()
      .split('\n')
      .map((line): Sentence => JSON.parse(line));
    const lastIndex = ({ words }: Sentence): number => words[words.length - 1].index;
    let end = 0;
    return gold.map((example) => {
      const start = end;
      end += wordsOf(example).length;
      const within = found.filter((sentence) => lastIndex(sentence) >= start && lastIndex(sentence) < end);
      const tally = (some: Sentence[], count: number): Tally => ({
        gold: count,
        predicted: some.length,
        matched: count * Number(some.some((sentence) => lastIndex(sentence) === end - 1)),
      });
      return {
        ends: tally(within, 1),
        questions: tally(
          within.filter(({ question }) => question),
          example.question ?? 0,
        ),
      };
    });
  });
}

const conditions = {
  text: talliesOf(() => ['--without', 'times']),
  times: talliesOf(() => []),
  audio: talliesOf((recording) => ['--audio', recording]),
};
type Condition = keyof typeof conditions;
const MEASURES = ['ends', 'questions'] as const;

function gain(from: Condition, to: Condition, measure: (typeof MEASURES)[number]): string {
  const random = seededRandom(1);
  const all = [...conditions.text.keys()];
  const differenceOver = (sample: number[]): number => {
    const [before, after] = [from, to].map((name) =>
      f1Of(sumTallies(sample.map((index) => conditions[name][index][measure]))),
    );
    return after - before;
  };
  const resampled = Array.from({ length: RESAMPLES }, () =>
    differenceOver(all.map(() => randomBelow(all.length, random))),
  ).sort((a, b) => a - b);
  return `${differenceOver(all).toFixed(1)} [${[0.025, 0.975].map((share) => resampled[share * RESAMPLES].toFixed(1)).join(', ')}]`;
}

printTable(
  `${conditions.text.length} sentences of the dev interviews`,
  ['input', 'sentence-end F1', 'question F1'],
  [
    ...Object.entries(conditions).map(([name, tallies]) => [
      name,
      ...MEASURES.map((measure) => f1Of(sumTallies(tallies.map((each) => each[measure]))).toFixed(1)),
    ]),
    ['gain of audio over text', ...MEASURES.map((measure) => gain('text', 'audio', measure))],
    ["the CNN's share: audio over times", ...MEASURES.map((measure) => gain('times', 'audio', measure))],
  ],
);
