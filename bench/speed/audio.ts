// The commands that read a recording, and the prosody tools.
import { packagePath } from '../../src/node/package-path.js';
import { timeCommand } from './command-case.js';
import { calls, type Input, recording, sentences } from './inputs.js';
import { measure } from './measure.js';
import { type Case, COLUMNS, type Scale, type Table } from './table.js';

type Recording = Awaited<ReturnType<typeof recording>>;

const twentyMinutes = (scale: Scale): Promise<Recording> => recording(scale(1200), 'jsonl');
const text = async (scale: Scale): Promise<Input> => ({
  ...(await sentences('train', 'txt', scale(100_000))),
  speechSeconds: NaN,
});
const parse = ({ path, audio }: Recording): string[] => ['parse', path, '--audio', audio];

const praat: Case['run'] = async (scale) => {
  const input = await twentyMinutes(scale);
  const command = ['praat', '--run', packagePath('bench/peers/pitch.praat'), input.audio];
  return { ...input, ...(await measure([command], { cores: 1 })) };
};

export const audio: Table = {
  name: 'audio',
  title: 'Audio',
  columns: [COLUMNS.audio, COLUMNS.seconds, COLUMNS.cpu, COLUMNS.realTime, COLUMNS.memory],
  cases: [
    {
      name: 'frames',
      label: '`prosody frames`: pitch and energies, on one core',
      run: timeCommand(twentyMinutes, ({ audio }) => ['prosody', 'frames', audio], { cores: 1 }),
    },
    { name: 'praat', standsAlone: true, label: "Praat's To Pitch: pitch alone, on one core", run: praat },
    {
      name: 'parse-audio',
      label: '`parse --audio`, with word times',
      run: timeCommand(twentyMinutes, parse),
    },
    {
      name: 'align',
      label: '`parse --audio`, aligning text with no times',
      run: timeCommand((scale) => recording(scale(300), 'txt'), parse),
    },
    {
      name: 'two-hours',
      label: '`parse --audio`, with word times',
      long: true,
      run: timeCommand((scale) => recording(scale(7200), 'jsonl'), parse),
    },
    {
      name: 'align-two-hours',
      label: '`parse --audio`, aligning text with no times',
      long: true,
      run: timeCommand((scale) => recording(scale(7200), 'txt'), parse),
    },
  ],
};

export const prosody: Table = {
  name: 'prosody',
  title: 'Prosody',
  columns: [COLUMNS.words, COLUMNS.seconds, COLUMNS.wordRate, COLUMNS.realTime, COLUMNS.memory],
  cases: [
    {
      name: 'words',
      label: '`prosody words`',
      run: timeCommand(twentyMinutes, ({ path, audio }) => ['prosody', 'words', path, '--audio', audio]),
    },
    {
      name: 'question',
      label: '`prosody question`',
      run: timeCommand(twentyMinutes, ({ audio }) => ['prosody', 'question', audio]),
    },
    {
      name: 'boundaries-audio',
      label: '`prosody boundaries --audio`',
      run: timeCommand(twentyMinutes, ({ path, audio }) => ['prosody', 'boundaries', path, '--audio', audio]),
    },
    {
      name: 'boundaries',
      label: '`prosody boundaries`, from times alone',
      run: timeCommand(
        (scale) => calls(scale(400_000)),
        ({ path }) => ['prosody', 'boundaries', path],
      ),
    },
    {
      name: 'predict',
      label: '`prosody predict`',
      run: timeCommand(text, ({ path }) => ['prosody', 'predict', path]),
    },
    {
      name: 'tones',
      label: '`prosody tones`',
      run: timeCommand(text, ({ path }) => ['prosody', 'tones', path]),
    },
  ],
};
