import { InvalidArgumentError, Option, type Command } from 'commander';
import { FRAME_SECONDS } from '../../core/audio/frames.js';
import { readRecording } from '../../node/audio/read-recording.js';
import { durationSeconds } from '../../core/audio/recording.js';
import { InputError } from '../../core/input-error.js';
import { writeLines } from '../../core/output/rows.js';
import { FRAME_COLUMNS, frameRows, frameTracks } from '../../prosody/frames.js';
import type { ReadOptions } from '../../core/documents/read-options.js';
import { addAudioOptions } from '../audio-options.js';
import { print, printPieces, printMessage } from '../print.js';
import { showProgress } from '../progress.js';
import { addReadOptions } from '../read-options.js';
import { wholeNumber } from '../whole-number.js';

interface Options extends ReadOptions {
  readonly format: 'jsonl' | 'tsv' | 'svg';
  readonly words?: string;
  readonly aligner?: string;
  readonly channel?: number;
  readonly start?: number;
  readonly end?: number;
}

function inSeconds(text: string): number {
  if (!/^\d*\.?\d+$/.test(text)) throw new InvalidArgumentError('It must be a number of seconds.');
  return Number(text);
}

async function run(
  path: string,
  { format, words, start = 0, end = Infinity, ...options }: Options,
): Promise<void> {
  // The readers of transcripts take longer to load than a short clip takes to measure.
  const transcript =
    words === undefined ? undefined : await (await import('./load-input.js')).loadInput(words, options);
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
    const { drawFrames } = await import('../../core/output/drawing/frames-plot.js');
    const titled = tracks.map((track) => ({
      ...track,
      title: tracks.length > 1 ? `channel ${track.channel}` : '',
    }));
    return print(drawFrames(titled, interval));
  }
  const columns = [...FRAME_COLUMNS, ...(transcript ? (['speaker', 'word'] as const) : [])];
  await printPieces(writeLines(frameRows(tracks, interval), format, columns));
}

export function register(prosody: Command): void {
  const command = prosody
    .command('frames')
    .description('measure pitch and energy every 10 ms, or plot them with the words')
    .argument('<audio>', 'a recording; - is standard input')
    .addOption(
      new Option('--format <format>', 'output format').choices(['jsonl', 'tsv', 'svg']).default('jsonl'),
    )
    .option('--words <file>', 'a transcript, to label the frames with')
    .option('--channel <n>', 'only this channel, counted from 1', wholeNumber(1))
    .option('--start <seconds>', 'where to start', inSeconds)
    .option('--end <seconds>', 'where to stop', inSeconds);
  addReadOptions(addAudioOptions(command)).action(run);
}
