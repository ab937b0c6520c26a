import { InvalidArgumentError, Option, type Command } from 'commander';
import { FRAME_SECONDS } from '../../audio/frames.js';
import { readRecording } from '../../audio/read-recording.js';
import { durationSeconds } from '../../audio/recording.js';
import { InputError } from '../../input-error.js';
import { tsvLine } from '../../output/tsv.js';
import { FRAME_COLUMNS, frameRows, frameTracks } from '../../prosody/frames.js';
import { displayName, readText } from '../../read-text.js';
import type { ReadOptions } from '../../transcript/read-options.js';
import type { Transcript } from '../../transcript/transcript.js';
import { print, printMessage } from '../print.js';
import { showProgress } from '../progress.js';
import { addReadOptions } from '../read-options.js';

const PRINTED_AT_ONCE = 1 << 16;

interface Options extends ReadOptions {
  readonly format: 'jsonl' | 'tsv' | 'svg';
  readonly words?: string;
  readonly aligner?: string;
  readonly channel?: number;
  readonly start?: number;
  readonly end?: number;
}

const numberLike = (pattern: RegExp, expected: string) => (text: string) => {
  if (!pattern.test(text)) throw new InvalidArgumentError(`It must be ${expected}.`);
  return Number(text);
};

async function readWords(path: string, options: ReadOptions): Promise<Transcript> {
  const { readTranscript } = await import('../../transcript/read.js');
  return readTranscript(await readText(path), { ...options, file: displayName(path) });
}

async function run(
  path: string,
  { format, words, start = 0, end = Infinity, ...options }: Options,
): Promise<void> {
  const transcript = words === undefined ? undefined : await readWords(words, options);
  const recording = await readRecording(path);
  const { file } = recording;
  const seconds = Math.ceil(durationSeconds(recording) / FRAME_SECONDS) * FRAME_SECONDS;
  const interval = { start, end: Math.min(end, seconds) };
  if (start >= interval.end)
    throw new InputError(`--start must come before the end, at ${interval.end.toFixed(2)} s`, { file });
  const tracks = await frameTracks(recording, {
    ...options,
    transcript,
    onWarning: printMessage,
    onProgress: showProgress,
  });
  if (format === 'svg') {
    const { drawFrames } = await import('../../drawing/frames-plot.js');
    const titled = tracks.map((track) => ({
      ...track,
      title: tracks.length > 1 ? `channel ${track.channel}` : '',
    }));
    return print(drawFrames(titled, interval));
  }
  const columns = [...FRAME_COLUMNS, ...(transcript ? (['speaker', 'word'] as const) : [])];
  let text = format === 'tsv' ? tsvLine(columns) : '';
  for (const track of tracks)
    for (const row of frameRows(track, interval)) {
      text += format === 'tsv' ? tsvLine(columns.map((column) => row[column])) : `${JSON.stringify(row)}\n`;
      if (text.length < PRINTED_AT_ONCE) continue;
      await print(text);
      text = '';
    }
  await print(text);
}

export function register(prosody: Command): void {
  const seconds = numberLike(/^\d*\.?\d+$/, 'a number of seconds');
  const command = prosody
    .command('frames')
    .description('measure pitch and energy every 10 ms, or plot them with the words')
    .argument('<audio>', 'a recording; - is standard input')
    .addOption(
      new Option('--format <format>', 'output format').choices(['jsonl', 'tsv', 'svg']).default('jsonl'),
    )
    .option('--words <file>', 'a transcript, to label the frames with')
    .option('--aligner <name|dir>', 'model that finds missing word times in the audio')
    .option(
      '--channel <n>',
      'only this channel, counted from 1',
      numberLike(/^[1-9]\d*$/, 'a whole number above 0'),
    )
    .option('--start <seconds>', 'where to start', seconds)
    .option('--end <seconds>', 'where to stop', seconds);
  addReadOptions(command).action(run);
}
