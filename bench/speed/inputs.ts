// The benchmark's input files, made from the corpora on first use and kept in runs/bench/inputs.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import groupBy from 'lodash-es/groupBy.js';
import memoize from 'lodash-es/memoize.js';
import uniqBy from 'lodash-es/uniqBy.js';
import { readExamples } from '../../src/training/corpora/example-file.js';
import { sidesOf } from '../../src/training/corpora/turns.js';
import { type Turn, turnsOf } from '../../src/training/corpora/whole-calls.js';
import { readText } from '../../src/node/read-text.js';
import { readTranscript } from '../../src/core/documents/read.js';
import { leavesOf, type Phrase } from '../../src/core/tree/tree.js';
import { sharedPath } from '../../test/support/shared.js';
import { WORK_FOLDER } from './measure.js';

export interface Input {
  readonly path: string;
  readonly words: number;
  /** How long the words took to say. */
  readonly speechSeconds: number;
}

/** JSON Lines with times, or plain text. */
export type Form = 'jsonl' | 'txt';
export type Split = 'train' | 'dev';
type Size = Omit<Input, 'path'>;

const CLIP = sharedPath('samples/small-english/polyglotdb/acoustic_corpus');

export const switchboard = memoize((split: Split) =>
  readExamples(sharedPath('corpora/switchboard', `${split}.jsonl.gz`)),
);

const trainingCalls = memoize(async () => sidesOf(await switchboard('train')).map(turnsOf));

/** One sentence of treebank leaves a line: all of dev, or training sentences that all differ. */
export function sentences(split: Split, form: Form, words = Infinity): Promise<Input> {
  return cached(`sentences-${split}-${words}.${form}`, async (path) => {
    const all = (await switchboard(split)).map(({ conversation, speaker, tokens, tree }) => ({
      conversation,
      speaker,
      words: leavesOf(tree as Phrase).map(({ word }, i) => ({
        word,
        start: tokens[i].start,
        end: tokens[i].end,
      })),
    }));
    const lines = split === 'dev' ? all : uniqBy(all, textOf);
    return write(path, form, oneAfterAnother(Object.values(groupBy(lines, 'conversation'))), words);
  });
}

/** One file of timed turns with no sentence ends. The calls repeat only once all have been used. */
export function calls(words: number): Promise<Input> {
  return cached(`calls-${words}.jsonl`, async (path) =>
    write(path, 'jsonl', oneAfterAnother(forever(await trainingCalls())), words),
  );
}

/** The same turns, in a file for each call. */
export function callFolder(words: number): Promise<Input> {
  return cached(`calls-${words}`, async (folder) => {
    mkdirSync(folder, { recursive: true });
    const total = { words: 0, speechSeconds: 0 };
    for (const [index, call] of (await trainingCalls()).entries()) {
      if (total.words >= words) break;
      const size = await write(join(folder, `${index}.jsonl`), 'jsonl', call);
      total.words += size.words;
      total.speechSeconds += size.speechSeconds;
    }
    return total;
  });
}

/** The words of the calls on a single line of text. */
export function longTurn(words: number): Promise<Input> {
  return cached(`turn-${words}.txt`, async (path) => {
    const all = (await trainingCalls()).flat().flatMap((turn) => turn.words);
    return write(path, 'txt', [{ speaker: null, words: all.slice(0, words) }]);
  });
}

/** A clip of spontaneous speech, looped into a 16 kHz WAV file, with its transcript. */
export async function recording(seconds: number, form: Form): Promise<Input & { readonly audio: string }> {
  const transcript = await cached(`talk-${seconds}.${form}`, async (path) => {
    const clipSeconds = Number(execFileSync('sox', ['--info', '-D', `${CLIP}.wav`]));
    const copies = Math.ceil(seconds / clipSeconds);
    execFileSync('sox', [`${CLIP}.wav`, '-r', '16000', `${path}.wav`, 'repeat', `${copies - 1}`]);
    const { stretches } = readTranscript(await readText(`${CLIP}.TextGrid`), { file: `${CLIP}.TextGrid` });
    const words = stretches.flatMap((stretch) => stretch.words);
    const turns = Array.from({ length: copies }, (_, copy) =>
      later({ speaker: 'A', words }, copy * clipSeconds),
    );
    return { ...(await write(path, form, turns)), speechSeconds: copies * clipSeconds };
  });
  return { ...transcript, audio: `${transcript.path}.wav` };
}

/** The size is written last, so that an interrupted file is made again. */
async function cached(name: string, make: (path: string) => Promise<Size>): Promise<Input> {
  mkdirSync(join(WORK_FOLDER, 'inputs'), { recursive: true });
  const path = join(WORK_FOLDER, 'inputs', name);
  if (!existsSync(`${path}.size`)) writeFileSync(`${path}.size`, JSON.stringify(await make(path)));
  return { path, ...(JSON.parse(readFileSync(`${path}.size`, 'utf8')) as Size) };
}

/** Writes whole turns until it has enough words. */
async function write(path: string, form: Form, turns: Iterable<Turn>, enough = Infinity): Promise<Size> {
  const size = { words: 0, speechSeconds: 0 };
  function* lines(): Generator<string> {
    for (const turn of turns) {
      if (size.words >= enough) return;
      size.words += turn.words.length;
      size.speechSeconds = Math.max(size.speechSeconds, endOf(turn));
      yield `${form === 'txt' ? textOf(turn) : JSON.stringify(turn)}\n`;
    }
  }
  await writeFile(path, lines());
  return size;
}

/** Each call's times start where those of the one before end. */
function* oneAfterAnother(conversations: Iterable<readonly Turn[]>): Generator<Turn> {
  let offsetSeconds = 0;
  for (const turns of conversations) {
    for (const turn of turns) yield later(turn, offsetSeconds);
    offsetSeconds += Math.max(...turns.map(endOf));
  }
}

function* forever<Item>(items: readonly Item[]): Generator<Item> {
  for (;;) yield* items;
}

function later({ speaker, words }: Turn, seconds: number): Turn {
  const shift = (time?: number | null): number | null =>
    typeof time === 'number' ? Math.round((time + seconds) * 1000) / 1000 : null;
  return {
    speaker,
    words: words.map(({ word, start, end }) => ({ word, start: shift(start), end: shift(end) })),
  };
}

const textOf = ({ words }: Turn): string => words.map(({ word }) => word).join(' ');
const endOf = ({ words }: Turn): number => words.reduce((last, { end }) => Math.max(last, end ?? 0), 0);
