import type { Command } from 'commander';
import { type RowFormat, writeRows } from '../../core/output/rows.js';
import { writeSsml } from '../../prosody/tones/ssml.js';
import { looksLikeThematicity, readThematicity } from '../../prosody/thematicity/brackets.js';
import { predictTones, predictTonesFromThematicity } from '../../prosody/tones.js';
import { displayName, readText } from '../../node/read-text.js';
import type { ReadOptions } from '../../core/documents/read-options.js';
import { readTranscript } from '../../core/documents/read.js';
import { print, printPieces, printMessage } from '../print.js';
import { addReadOptions } from '../read-options.js';
import { formatOption, parserOption } from './options.js';

interface Options extends ReadOptions {
  readonly model?: string;
  readonly parser?: string;
  readonly format: RowFormat | 'ssml' | 'brackets';
}

async function run(path: string, { format, ...given }: Options): Promise<void> {
  const options = { ...given, file: displayName(path), onWarning: printMessage };
  const text = await readText(path);
  const sentences = await (!options.from && looksLikeThematicity(text)
    ? predictTonesFromThematicity(readThematicity(text, options.file), options)
    : predictTones(readTranscript(text, options), options));
  if (format === 'ssml') return print(writeSsml(sentences));
  if (format === 'brackets') return print(sentences.map(({ brackets }) => `${brackets}\n`).join(''));
  await printPieces(
    writeRows(
      sentences.flatMap(({ words }) => words),
      format,
      {
        columns: ['speaker', 'sentence', 'word', 'start', 'end', 'tone', 'thematicity'],
        tiers: { words: 'word', tones: 'tone', thematicity: 'thematicity' },
      },
    ),
  );
}

export function register(prosody: Command): void {
  const command = prosody
    .command('tones')
    .description("predict each word's tone from the themes and rhemes of English sentences")
    .argument('<file>', 'thematicity brackets, text or a transcript; - is standard input')
    .option('--model <dir>', 'a trained tree of tones (default: rules)')
    .addOption(parserOption())
    .addOption(formatOption('ssml', 'brackets'));
  addReadOptions(command).action(run);
}
