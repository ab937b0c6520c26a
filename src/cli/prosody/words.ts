import type { Command } from 'commander';
import { type RowFormat, writeRows } from '../../core/output/rows.js';
import { measureWordProsody } from '../../prosody/words.js';
import { displayName } from '../../node/read-text.js';
import type { ReadOptions } from '../../core/documents/read-options.js';
import { addAudioOptions } from '../audio-options.js';
import { print, printPieces, printMessage } from '../print.js';
import { showProgress } from '../progress.js';
import { addReadOptions } from '../read-options.js';
import { loadInput } from './load-input.js';
import { formatOption, parserOption } from './options.js';

interface Options extends ReadOptions {
  readonly audio: string;
  readonly aligner?: string;
  readonly format: RowFormat | 'svg';
}

async function run(path: string, { format, ...options }: Options): Promise<void> {
  const file = displayName(path);
  const transcript = await loadInput(path, options);
  const { words, passages } = await measureWordProsody(transcript, {
    ...options,
    file,
    onWarning: printMessage,
    onProgress: showProgress,
  });
  if (format === 'svg') {
    const { drawScalograms } = await import('../../prosody/draw-scalogram.js');
    return print(drawScalograms(passages));
  }
  await printPieces(
    writeRows(words, format, {
      columns: [
        'speaker',
        'word',
        'start',
        'end',
        'prominence',
        'boundary',
        'prominenceClass',
        'boundaryClass',
        'tone',
        'pause',
        'sentence',
      ],
      tiers: {
        words: 'word',
        prominence: 'prominence',
        boundary: 'boundary',
        'prominence class': 'prominenceClass',
        'boundary class': 'boundaryClass',
        tones: 'tone',
      },
    }),
  );
}

export function register(prosody: Command): void {
  const command = prosody
    .command('words')
    .description("measure each word's prominence and tone, and the boundary after it, in the audio")
    .argument('<file>', 'a transcript; - is standard input')
    .requiredOption('--audio <file>', 'the recording')
    .addOption(parserOption())
    .addOption(formatOption('svg'));
  addReadOptions(addAudioOptions(command)).action(run);
}
