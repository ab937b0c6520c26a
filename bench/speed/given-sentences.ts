// Parsing with the sentences and tokens given, beside the peers.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sharedPath } from '../../test/support/shared.js';
import { type Form, type Input, sentences } from './inputs.js';
import {
  type Command,
  CORES,
  measure,
  outputOf,
  script,
  speechtree,
  type Timing,
  WORK_FOLDER,
} from './measure.js';
import { peerPath, PEERS } from './peers.js';
import { type Case, COLUMNS, type Result, type Table } from './table.js';

export const DEV_GOLD = sharedPath('scoring/dev.gold.mrg.gz');
const WORDS = 600_000;

type Commands = (path: string) => Command[];

/** A parser that skips sentences would look fast. */
async function parseAll(commands: Commands, { path }: Input): Promise<Timing> {
  const timing = await measure(commands(path));
  const [given, parsed] = [readFileSync(path, 'utf8'), outputOf(timing)].map(
    (text) => text.split('\n').length - 1,
  );
  if (given !== parsed) throw new Error(`${parsed} trees for ${given} sentences`);
  return timing;
}

async function writeDevTrees(commands: Commands, form: Form, path: string): Promise<void> {
  writeFileSync(path, outputOf(await parseAll(commands, await sentences('dev', form))));
}

async function score(treesPath: string): Promise<Result> {
  const { f1, editedF1 } = JSON.parse(
    outputOf(await measure([speechtree('score', DEV_GOLD, treesPath, '--json')])),
  );
  return { f1, editedF1 };
}

function ours(options: readonly string[], form: Form, words: number): Case['run'] {
  const commands: Commands = (path) => [speechtree('parse', path, '--as-is', '--format', 'tree', ...options)];
  return async (scale, isSpeedOnly) => {
    const devTrees = join(WORK_FOLDER, 'dev.mrg');
    if (!isSpeedOnly) await writeDevTrees(commands, form, devTrees);
    const scores = isSpeedOnly ? {} : await score(devTrees);
    const input = await sentences('train', form, scale(words));
    return { ...scores, ...input, ...(await parseAll(commands, input)) };
  };
}

function peer(name: keyof typeof PEERS, words: number): Case['run'] {
  return async (scale) => {
    // Kept until a peer is trained again, since the slowest takes minutes over dev.
    const devTrees = peerPath(`${name}.dev.mrg`);
    if (!existsSync(devTrees)) await writeDevTrees(PEERS[name], 'txt', devTrees);
    const input = await sentences('train', 'txt', scale(words));
    return { ...(await score(devTrees)), ...input, ...(await parseAll(PEERS[name], input)) };
  };
}

/** For processes that print their own time, which leaves out their start. */
async function timedWithin(commands: readonly Command[]): Promise<Result> {
  const timing = await measure(commands);
  const ownSeconds = timing.outputs.map((path): number => JSON.parse(readFileSync(path, 'utf8')).seconds);
  return { ...timing, seconds: Math.max(...ownSeconds) };
}

const spanNetwork: Case['run'] = async (scale) => {
  const input = await sentences('train', 'txt', scale(WORDS / 3));
  return { ...input, ...(await timedWithin(PEERS.span(input.path))) };
};

const ceiling: Case['run'] = async (scale) => {
  const share = script('bare-encoder', `${scale(WORDS) / CORES}`);
  return { words: scale(WORDS), ...(await timedWithin(Array<Command>(CORES).fill(share))) };
};

export const givenSentences: Table = {
  name: 'sentences',
  title: 'Given sentences',
  columns: [COLUMNS.words, COLUMNS.seconds, COLUMNS.wordRate, COLUMNS.memory, COLUMNS.f1, COLUMNS.editedF1],
  cases: [
    { name: 'chart', label: 'speechtree, with times', run: ours([], 'jsonl', WORDS) },
    { name: 'chart-text', label: 'speechtree, text alone', run: ours([], 'txt', WORDS) },
    {
      name: 'attention',
      label: 'speechtree, attention decoder',
      run: ours(['--decoder', 'attention'], 'jsonl', WORDS / 6),
    },
    {
      name: 'large',
      standsAlone: true,
      label: '`switchboard-large`, with times',
      run: ours(['--model', 'switchboard-large'], 'jsonl', WORDS / 6),
    },
    {
      name: 'corenlp',
      standsAlone: true,
      label: 'CoreNLP tagger and shift-reduce parser',
      run: peer('corenlp', WORDS),
    },
    { name: 'span', standsAlone: true, label: 'PyTorch span parser, network and CKY only', run: spanNetwork },
    { name: 'supar', standsAlone: true, label: 'SuPar CRF parser, BiLSTM', run: peer('supar', WORDS / 4) },
    { name: 'berkeley', standsAlone: true, label: 'Berkeley Parser', run: peer('berkeley', WORDS / 60) },
    { name: 'ceiling', standsAlone: true, label: 'a bare int8 BiLSTM, two layers of 256', run: ceiling },
  ],
};
