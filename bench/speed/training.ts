// Importing Switchboard and training on it, from a sample of its training calls.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import memoize from 'lodash-es/memoize.js';
import sumBy from 'lodash-es/sumBy.js';
import takeWhile from 'lodash-es/takeWhile.js';
import { readExamples, writeExamples } from '../../src/training/corpora/example-file.js';
import type { Example } from '../../src/training/corpora/example.js';
import { sharedPath } from '../../test/support/shared.js';
import { measure, speechtree, WORK_FOLDER } from './measure.js';
import { type Case, COLUMNS, type Table } from './table.js';

const FOLDER = join(WORK_FOLDER, 'training');
const [SOURCE, EXAMPLES, MODEL] = ['source', 'examples', 'model'].map((name) => join(FOLDER, name));

/** The calls sw2000 to sw2299 in each of the corpus's two archives. */
const CALL_FILES = { swda: '*_2[0-2]??.utt.csv', alignments: '*/sw2[0-2]*' };

const countWords = (examples: readonly Example[]): number => sumBy(examples, ({ tokens }) => tokens.length);

const unpackCalls = memoize(() => {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(SOURCE, { recursive: true });
  for (const [archive, names] of Object.entries(CALL_FILES)) {
    const file = sharedPath('corpora/switchboard', `${archive}.tar.xz`);
    execFileSync('tar', ['xf', file, '-C', SOURCE, '--wildcards', names]);
  }
});

const importCalls = async () => {
  unpackCalls();
  const timing = await measure([speechtree('corpus', 'import', 'switchboard', SOURCE, '--out', EXAMPLES)]);
  const examples = await readExamples(join(EXAMPLES, 'train.jsonl.gz'));
  return { examples, result: { ...timing, words: countWords(examples) } };
};
const importedCalls = memoize(importCalls);

/** One epoch, in which both the parser and the segmenter read each word. */
const trainOn =
  (words: number, recipe: string[]): Case['run'] =>
  async (scale) => {
    let wanted = scale(words);
    const sample = takeWhile(
      (await importedCalls()).examples,
      ({ tokens }) => (wanted -= tokens.length) >= 0,
    );
    const file = join(FOLDER, 'sample.jsonl.gz');
    await writeExamples(file, sample);
    rmSync(MODEL, { recursive: true, force: true });
    const command = speechtree('train', ...recipe, '--train', file, '--epochs', '1', '--out', MODEL);
    return { ...(await measure([command])), words: countWords(sample) };
  };

export const training: Table = {
  name: 'training',
  title: 'Importing and training',
  columns: [COLUMNS.words, COLUMNS.seconds, COLUMNS.cpu, COLUMNS.wordRate, COLUMNS.memory],
  cases: [
    { name: 'import', label: '`corpus import switchboard`', run: async () => (await importCalls()).result },
    { name: 'train-small', label: '`train small`, one epoch', run: trainOn(100_000, ['small']) },
    {
      name: 'fine-tune',
      label: '`train fine-tune --init default`, one epoch',
      run: trainOn(10_000, ['fine-tune', '--init', 'default']),
    },
  ],
};
