// The figures of docs/accuracy.md.
// Usage: tsx bench/punctuation/main.ts MODEL SETS [EXAMPLES]
// SETS holds the three text sets. EXAMPLES holds the imported corpora, with the interviews' times and frames.
import { join } from 'node:path';
import chunk from 'lodash-es/chunk.js';
import meanBy from 'lodash-es/meanBy.js';
import '../../src/node/runtime.js';
import { joinFrames } from '../../src/core/audio/intervals.js';
import type { Part } from '../../src/core/parse/pipeline.js';
import type { Sentence } from '../../src/core/parse/sentence.js';
import { isClitic } from '../../src/core/tokenise/english.js';
import { pairedBootstrap } from '../../src/evaluation/bootstrap.js';
import { f1Of, sumTallies } from '../../src/evaluation/score.js';
import { loadModel } from '../../src/node/load-model.js';
import { readText } from '../../src/node/read-text.js';
import { localRenderer } from '../../src/node/renderer.js';
import { readExamples } from '../../src/training/corpora/example-file.js';
import type { Example } from '../../src/training/corpora/example.js';
import { printTable, writeGain } from '../markdown.js';
import { bareWord, MEASURES, type Tallies, talliesOf } from './measures.js';

const [model, sets, examples] = process.argv.slice(2);
const renderer = localRenderer(await loadModel(model));

async function punctuated(stretches: Part['stretches']): Promise<Sentence[]> {
  const sentences: Sentence[] = [];
  for await (const batch of renderer.sentences([{ stretches }], { punctuate: true, verbatim: true }))
    sentences.push(...batch);
  return sentences;
}

const writtenWords = (sentences: readonly Sentence[]): string[] =>
  sentences
    .flatMap(({ words }) => words)
    .sort((a, b) => a.index - b.index)
    .map(({ clean }) => clean);

const f1sOf = (units: readonly Tallies[]): number[] =>
  MEASURES.map((name) => f1Of(sumTallies(units.map((unit) => unit[name]))));
const cells = (values: readonly number[]): string[] => values.map((value) => value.toFixed(1));

const scores: Record<string, number[]> = {};
const questionTrees: Sentence[] = [];
for (const name of ['earnings', 'podcasts', 'consultations']) {
  const lines = (await readText(join(sets, `${name}.txt.gz`))).trimEnd().split('\n');
  const turns = lines.map((line) => line.split(/\s+/).filter(Boolean));
  const sentences = await punctuated(
    turns.map((turn) => ({ words: turn.map((word) => ({ word: bareWord(word) })) })),
  );
  const written = writtenWords(sentences);
  scores[name] = f1sOf(turns.map((turn) => talliesOf(turn, written.splice(0, turn.length))));
  questionTrees.push(...sentences.filter(({ tree }) => /^\(TOP \((SQ|SBARQ) /.test(tree)));
}
printTable(
  `F1 from text alone, with ${model}`,
  ['set', ...MEASURES],
  [
    ...Object.entries(scores).map(([name, values]) => [name, ...cells(values)]),
    ['mean', ...cells(MEASURES.map((_, column) => meanBy(Object.values(scores), column)))],
  ],
);
const agreement = 100 * meanBy(questionTrees, ({ clean }) => Number(clean.endsWith('?')));
console.log(
  `\nOf ${questionTrees.length} trees that are SQ or SBARQ, ${agreement.toFixed(1)}% get a question mark.`,
);

interface GoldWord {
  written: string;
  readonly start: number | null;
  end: number | null;
}

/** Contractions are whole again. Only the marks are kept, since only they are compared here. */
function wordsOf({ tokens }: Example): GoldWord[] {
  const words: GoldWord[] = [];
  for (const { text, start, end, punctuation, dashed } of tokens) {
    const [last, written] = [words.at(-1), text + (dashed ? '' : punctuation)];
    if (last && isClitic(text)) Object.assign(last, { written: last.written + written, end });
    else words.push({ written, start, end });
  }
  return words;
}

function turnsOf(sentences: readonly Example[]): Example[][] {
  const turns: Example[][] = [];
  sentences.forEach((sentence, at) => {
    const last = sentences[at - 1];
    if (sentence.speaker !== last?.speaker || sentence.conversation !== last.conversation) turns.push([]);
    turns[turns.length - 1].push(sentence);
  });
  return turns;
}

/** The bootstrap draws runs of this many words, since errors on neighbouring words go together. */
const UNIT_WORDS = 50;

/** Every condition has the same turns, each read by itself, so that only the evidence differs. */
async function gainTable(
  title: string,
  turns: readonly Example[][],
  conditions: readonly string[],
): Promise<void> {
  const gold = turns.map((turn) => turn.flatMap(wordsOf));
  const wanted = chunk(
    gold.flat().map(({ written }) => written),
    UNIT_WORDS,
  );
  const units: Tallies[][] = [];
  for (const condition of conditions) {
    const stretches = gold.map((words, turn) => ({
      words: words.map(({ written, start, end }) => ({
        word: bareWord(written) || written,
        ...(condition !== 'text' && { start, end }),
      })),
      frames:
        condition === 'audio' ? joinFrames(turns[turn].flatMap(({ frames }) => frames ?? [])) : undefined,
      endsTurn: true,
    }));
    const written = chunk(writtenWords(await punctuated(stretches)), UNIT_WORDS);
    units.push(wanted.map((words, unit) => talliesOf(words, written[unit])));
  }
  const gain = (from: number, to: number): string =>
    from >= to
      ? ''
      : writeGain(
          pairedBootstrap(
            units[from].map(({ marks }) => marks),
            units[to].map(({ marks }) => marks),
          ),
          1,
        );
  printTable(
    `${title}: ${gold.flat().length} words`,
    ['input', ...MEASURES.slice(0, 4), ...conditions.slice(0, -1).map((name) => `gain over ${name}`)],
    conditions.map((name, row) => [
      name,
      ...cells(f1sOf(units[row]).slice(0, 4)),
      ...conditions.slice(0, -1).map((_, from) => gain(from, row)),
    ]),
  );
}

if (examples) {
  const isTimed = (turn: Example[]): boolean =>
    turn.some(({ tokens }) => tokens.some(({ start }) => start !== null));
  const dev = async (corpus: string): Promise<Example[][]> =>
    turnsOf(await readExamples(join(examples, corpus, 'dev.jsonl.gz'))).filter(isTimed);
  const calls = (await dev('rev')).filter(([{ conversation }]) => conversation.includes('earnings'));
  await gainTable('dev earnings calls', calls, ['text', 'times']);
  const heard = (await dev('interviews')).filter((turn) => turn.some(({ frames }) => frames));
  await gainTable('dev interviews', heard, ['text', 'times', 'audio']);
}
