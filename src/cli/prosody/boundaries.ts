import type { Command } from 'commander';
import omit from 'lodash-es/omit.js';
import { type RowFormat, writeRows } from '../../core/output/rows.js';
import { BoundaryDetector, type BoundaryOptions } from '../../prosody/boundaries.js';
import { displayName } from '../../node/read-text.js';
import type { ReadOptions } from '../../core/documents/read-options.js';
import { addAudioOptions } from '../audio-options.js';
import { decimalNumber } from '../decimal-number.js';
import { loadInput } from './load-input.js';
import { printPieces, printMessage } from '../print.js';
import { showProgress } from '../progress.js';
import { addReadOptions } from '../read-options.js';
import { formatOption } from './options.js';
import { READ_OPTIONS } from '../../core/to-transcript.js';

interface Options extends ReadOptions, BoundaryOptions {
  readonly model?: string;
  readonly format: RowFormat;
}

async function run(path: string, { format, model, ...options }: Options): Promise<void> {
  const file = displayName(path);
  const detector = await BoundaryDetector.load({ model });
  const transcript = await loadInput(path, options);
  const words = await detector.detect(transcript, {
    ...omit(options, Object.keys(READ_OPTIONS)),
    file,
    onWarning: printMessage,
    onProgress: showProgress,
  });
  await printPieces(
    writeRows(words, format, {
      columns: ['speaker', 'word', 'start', 'end', 'pause', 'probability', 'endsPhrase', 'phrase'],
      tiers: { words: 'word', probability: 'probability' },
      spans: { phrases: { by: 'phrase', text: 'word' } },
    }),
  );
}

export function register(prosody: Command): void {
  const command = prosody
    .command('boundaries')
    .description("find the ends of phrases in any language, from the words' times and sound")
    .argument('<file>', 'a transcript with word times; - is standard input')
    .option('--audio <file>', 'the recording, for pitch and intensity')
    .option('--model <name|dir>', 'a model in the package, or the folder of one (default: boundaries)')
    .option(
      '--convention <corpus>',
      'end phrases as one corpus does: rhapsodie, naija, jsut, icsi or librispeech',
    )
    .option('--threshold <p>', 'least probability of a boundary; higher gives longer phrases', decimalNumber)
    .addOption(formatOption());
  addReadOptions(addAudioOptions(command)).action(run);
}
