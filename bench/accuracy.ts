// The accuracy figures of docs/accuracy.md, through the built command line.
// Usage: tsx bench/accuracy.ts EXAMPLES MODEL [TABLE…]
// EXAMPLES holds switchboard/, masc/, ami/, ami-published/ and helsinki-text/ from `corpus import`.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sum from 'lodash-es/sum.js';
import sumBy from 'lodash-es/sumBy.js';
import { f1Of } from '../src/evaluation/score.js';
import { readExamples } from '../src/training/corpora/example-file.js';
import type { Example } from '../src/training/corpora/example.js';
import type { Sentence } from '../src/core/parse/sentence.js';
import { seededRandom } from '../src/core/tensor/random.js';
import type { Word } from '../src/core/documents/transcript.js';
import { leavesOf } from '../src/core/tree/tree.js';
import { DECODERS } from '../src/core/parse/analyse.js';
import { loadModel } from '../src/node/load-model.js';
import { printTable } from './markdown.js';

const [examplesFolder, model, ...chosen] = process.argv.slice(2);
const WORK = 'runs/accuracy';
mkdirSync(WORK, { recursive: true });

const fileOf = (split: string): string => join(examplesFolder, `${split}.jsonl.gz`);
const speechtree = (...args: string[]): string =>
  execFileSync(process.execPath, ['dist/cli.js', ...args], { encoding: 'utf8', maxBuffer: 2 ** 30 });
const linesOf = <Line>(file: string): Line[] =>
  readFileSync(file, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

function saved(name: string, text: string): string {
  writeFileSync(join(WORK, name), text);
  return join(WORK, name);
}

type Timing = (words: Word[]) => Word[];
const random = seededRandom(1);
const gaussian = (): number => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

const TIMINGS = {
  times: (words) => words,
  'no times': (words) => words.map(({ word }) => ({ word })),
  'swallowed pauses, 60 ms jitter'(words) {
    const jittered = (seconds: number | null | undefined): number | null =>
      seconds == null ? null : seconds + 0.06 * gaussian();
    const starts = words.map(({ start }) => jittered(start));
    return words.map(({ word, end }, index) => ({
      word,
      start: starts[index],
      end: starts[index + 1] ?? jittered(end),
    }));
  },
} satisfies Record<string, Timing>;
type TimingName = keyof typeof TIMINGS;

const asLines = (stretches: readonly object[]): string =>
  stretches.map((stretch) => `${JSON.stringify(stretch)}\n`).join('');

/** Gold sentences and leaves, in lower case with no punctuation. Gives the file of `parse`'s JSON Lines. */
async function parseSentences(
  split: string,
  timing: TimingName = 'times',
  ...flags: string[]
): Promise<string> {
  const wordsOf = ({ tokens, tree }: Example): Word[] => {
    const leaves = tree && leavesOf(tree);
    return tokens.map(({ text, start, end }, position) => ({
      word: leaves?.[position].word ?? text,
      start,
      end,
    }));
  };
  const stretches = (await readExamples(fileOf(split))).map((example) => ({
    speaker: `${example.conversation} ${example.speaker}`,
    words: TIMINGS[timing](wordsOf(example)),
  }));
  const output = speechtree(
    'parse',
    saved('input.jsonl', asLines(stretches)),
    '--as-is',
    '--model',
    model,
    '--format',
    'jsonl',
    ...flags,
  );
  return saved(`${[split, timing, ...flags].join(' ').replace(/\W+/g, '-')}.jsonl`, output);
}

/** Unsegmented turns, in lower case with no punctuation. Gives the arguments of `score`. */
function parseCalls(split: string, timing: TimingName): string[] {
  const folder = join(WORK, split.replace('/', '-'));
  speechtree('corpus', 'turns', fileOf(split), '--out', folder);
  const turns = readdirSync(join(folder, 'turns')).map((name) => join(folder, 'turns', name));
  for (const file of turns)
    writeFileSync(
      file,
      asLines(
        linesOf<{ words: Word[] }>(file).map((turn) => ({ ...turn, words: TIMINGS[timing](turn.words) })),
      ),
    );
  return [
    join(folder, 'gold'),
    saved('calls.jsonl', speechtree('parse', ...turns, '--model', model, '--format', 'jsonl')),
    '--align',
  ];
}

/** Each measure with its 95% interval, by comparing the output with itself. */
function scored([gold, predicted, ...flags]: string[], measures = ['f1', 'editedF1']): string[] {
  const result = JSON.parse(speechtree('compare', gold, predicted, predicted, ...flags, '--json')).measures;
  return measures.map(
    (name) =>
      `${result[name].a.toFixed(2)} [${result[name].intervalA.map((limit: number) => limit.toFixed(1)).join(', ')}]`,
  );
}

async function sentenceTable(split: string): Promise<void> {
  const rows: string[][] = [];
  const { architecture } = (await loadModel(model)).config;
  for (const decoder of DECODERS.filter((name) => architecture[name])) {
    for (const timing of Object.keys(TIMINGS) as TimingName[]) {
      rows.push([
        decoder,
        timing,
        ...scored([fileOf(split), await parseSentences(split, timing, '--decoder', decoder)]),
      ]);
    }
  }
  printTable(split, ['decoder', 'input', 'parse F1', 'EDITED F1'], rows);
}

const TABLES: Record<string, () => Promise<void> | void> = {
  async summary() {
    const row = async (split: string, timing: TimingName, decoder = 'chart'): Promise<string[]> => [
      split,
      decoder,
      timing,
      ...scored([fileOf(split), await parseSentences(split, timing, '--decoder', decoder)]),
    ];
    const rows = [await row('masc/dev', 'no times')];
    for (const timing of Object.keys(TIMINGS) as TimingName[])
      rows.push(await row('switchboard/dev', timing));
    rows.push(await row('switchboard/dev', 'times', 'attention'));
    printTable(model, ['data', 'decoder', 'input', 'parse F1', 'EDITED F1'], rows);
  },
  dev: () => sentenceTable('switchboard/dev'),
  test: () => sentenceTable('switchboard/test'),
  calls() {
    const row = (timing: TimingName): string[] => [
      timing,
      ...scored(parseCalls('switchboard/dev', timing), ['sentenceEndF1', 'f1', 'editedF1']),
    ];
    printTable(
      'whole Switchboard dev calls',
      ['input', 'sentence-end F1', 'parse F1', 'EDITED F1'],
      (Object.keys(TIMINGS) as TimingName[]).map(row),
    );
  },
  async elsewhere() {
    const proseWords = linesOf<Sentence>(await parseSentences('helsinki-text/dev')).flatMap(
      ({ words }) => words,
    );
    const falseShare =
      sumBy(proseWords, ({ disfluency }) => Number(disfluency === 'reparandum')) / proseWords.length;
    printTable(
      'outside Switchboard',
      ['data', 'measure', 'result'],
      [
        ...['ami', 'ami-published'].map((name) => [
          name,
          'reparandum F1',
          ...scored(parseCalls(`${name}/dev`, 'times'), ['editedF1']),
        ]),
        ['fluent prose', 'false reparanda in 1,000 words', (1000 * falseShare).toFixed(2)],
      ],
    );
  },
  async words() {
    const gold = await readExamples(fileOf('switchboard/dev'));
    const predicted = linesOf<Sentence>(await parseSentences('switchboard/dev'));
    const rows = (['reparandum', 'filler', 'marker'] as const).map((label) => {
      const truths = gold.flatMap(({ labels }) => labels[label] ?? []);
      const probabilities = predicted.flatMap(({ words }) => words.map((word) => word.probabilities[label]));
      const excessByBin = new Array<number>(10).fill(0);
      probabilities.forEach(
        (probability, index) =>
          (excessByBin[Math.min(9, Math.floor(10 * probability))] += probability - truths[index]),
      );
      const found = truths.filter((_, index) => probabilities[index] >= 0.5);
      const f1 = f1Of({ matched: sum(found), gold: sum(truths), predicted: found.length });
      return [label, f1.toFixed(1), `${((100 * sumBy(excessByBin, Math.abs)) / truths.length).toFixed(2)}%`];
    });
    printTable('word labels, Switchboard dev', ['label', 'F1', 'expected calibration error'], rows);

    const isDeclarative = ({ acts }: Example): boolean => acts?.some((act) => act.includes('^d')) ?? false;
    const questionRow = (name: string, includes: (example: Example) => boolean): string[] => {
      const marks = gold.flatMap((example, index) =>
        example.question === 0 || (example.question === 1 && includes(example))
          ? [[example.question, Number(predicted[index].question)]]
          : [],
      );
      const tally = {
        matched: sumBy(marks, ([truth, mark]) => truth * mark),
        gold: sumBy(marks, ([truth]) => truth),
        predicted: sumBy(marks, ([, mark]) => mark),
      };
      return [
        name,
        String(tally.gold),
        ((100 * tally.matched) / tally.gold).toFixed(1),
        f1Of(tally).toFixed(1),
      ];
    };
    printTable(
      'questions, Switchboard dev',
      ['questions', 'count', 'recall', 'F1'],
      [
        questionRow('all', () => true),
        questionRow('not declarative', (example) => !isDeclarative(example)),
        questionRow('declarative', isDeclarative),
      ],
    );
  },
};

for (const name of chosen.length > 0 ? chosen : Object.keys(TABLES)) await TABLES[name]();
