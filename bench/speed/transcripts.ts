// Transcripts as users have them: speechtree finds the tokens and the sentences.
import { join } from 'node:path';
import { timeCommand } from './command-case.js';
import { callFolder, calls, type Input, longTurn } from './inputs.js';
import { WORK_FOLDER } from './measure.js';
import { COLUMNS, type Scale, type Table } from './table.js';

const WORDS = 400_000;
const wholeCalls = (scale: Scale): Promise<Input> => calls(scale(WORDS));
const toTrees = ({ path }: Input): string[] => ['parse', path, '--format', 'tree'];

export const transcripts: Table = {
  name: 'transcripts',
  title: 'Whole transcripts',
  columns: [COLUMNS.words, COLUMNS.seconds, COLUMNS.cpu, COLUMNS.wordRate, COLUMNS.memory],
  cases: [
    { name: 'calls', label: '`parse` timed calls to trees', run: timeCommand(wholeCalls, toTrees) },
    {
      name: 'folder',
      label: '`parse` a folder of calls to a folder of JSON Lines',
      run: timeCommand(
        (scale) => callFolder(scale(WORDS)),
        ({ path }) => ['parse', path, '--out', join(WORK_FOLDER, 'parsed'), '--force'],
      ),
    },
    {
      name: 'clean',
      label: '`clean` timed calls',
      run: timeCommand(wholeCalls, ({ path }) => ['clean', path]),
    },
    {
      name: 'clean-punctuate',
      label: '`clean --punctuate` timed calls',
      standsAlone: true,
      run: timeCommand(wholeCalls, ({ path }) => ['clean', path, '--punctuate']),
    },
    {
      name: 'short-turn',
      label: '`parse` one line of text with no punctuation',
      run: timeCommand((scale) => longTurn(scale(20_000)), toTrees),
    },
    {
      name: 'long-turn',
      label: 'the same, ten times as long',
      run: timeCommand((scale) => longTurn(scale(200_000)), toTrees),
    },
    {
      name: 'ten-million',
      label: '`parse` timed calls to trees, in one file',
      long: true,
      run: timeCommand((scale) => calls(scale(10_000_000)), toTrees),
    },
  ],
};
