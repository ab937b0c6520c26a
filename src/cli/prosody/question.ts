import type { Command } from 'commander';
import type { PitchOptions } from '../../core/audio/pitch-options.js';
import { InputError } from '../../core/input-error.js';
import { type RowFormat, writeRows } from '../../core/output/rows.js';
import { findQuestions, findQuestionsInAudio, type RecordedIntonation } from '../../prosody/questions.js';
import { displayName } from '../../node/read-text.js';
import type { ReadOptions } from '../../core/documents/read-options.js';
import { addAudioOptions } from '../audio-options.js';
import { loadInput } from './load-input.js';
import { printPieces, printMessage } from '../print.js';
import { showProgress } from '../progress.js';
import { addReadOptions } from '../read-options.js';
import { formatOption, parserOption } from './options.js';

interface Options extends ReadOptions, PitchOptions {
  readonly audio?: string;
  readonly aligner?: string;
  readonly model?: string;
  readonly oneSpeaker?: boolean;
  readonly format: RowFormat;
}

const COLUMNS = ['start', 'end', 'question', 'probability', 'finalRise'] as const;
const TIERS = { question: 'question', probability: 'probability' } as const;

async function judgeRecordings(paths: string[], options: Options): Promise<void> {
  const { QuestionModel } = await import('../../prosody/question/model.js');
  const model = await QuestionModel.load(options.model);
  const rows: RecordedIntonation[][] = [];
  for (const group of options.oneSpeaker ? [paths] : paths.map((path) => [path])) {
    try {
      rows.push(await findQuestionsInAudio(group, { ...options, model }));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // One bad clip does not cost the others' results.
      printMessage(
        error.message.replace(/(is not a .*|not a) recording.*/, '$&; a transcript needs --audio'),
      );
      process.exitCode = 1;
    }
  }
  if (rows.length > 0)
    await printPieces(
      writeRows(rows.flat(), options.format, { columns: ['file', ...COLUMNS], tiers: TIERS }),
    );
}

async function run(paths: string[], options: Options): Promise<void> {
  const { audio, format } = options;
  if (paths.length > 1 && (audio !== undefined || format === 'textgrid'))
    throw new InputError(
      `${audio === undefined ? 'a TextGrid describes' : '--audio goes with'} one file, but ${paths.length} are given`,
    );
  if (audio === undefined) return judgeRecordings(paths, options);

  const file = displayName(paths[0]);
  const transcript = await loadInput(paths[0], options);
  const rows = await findQuestions(transcript, {
    ...options,
    audio,
    file,
    onWarning: printMessage,
    onProgress: showProgress,
  });
  await printPieces(
    writeRows(rows, format, {
      columns: ['speaker', 'text', ...COLUMNS, 'sentence'],
      tiers: { utterances: 'text', ...TIERS },
    }),
  );
}

export function register(prosody: Command): void {
  const command = prosody
    .command('question')
    .description('tell questions from statements by their F0 contours')
    .argument('<files...>', 'recordings or, with --audio, one transcript; - is standard input')
    .option('--audio <file>', "the transcript's recording")
    .option('--one-speaker', 'all the recordings are of one voice, whose usual pitch is then known')
    .option('--model <dir>', 'the folder of a question model')
    .addOption(parserOption())
    .addOption(formatOption());
  addReadOptions(addAudioOptions(command)).action(run);
}
