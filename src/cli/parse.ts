import { type Command, Option } from 'commander';
import { PARSE_FORMATS } from '../core/output/formats.js';
import { renderFiles } from '../node/render-files.js';
import { addCleaningOptions, addTranscriptOptions } from './transcript-options.js';
import { wholeNumber } from './whole-number.js';
import { terminal } from './terminal.js';

export function register(program: Command): void {
  const command = program
    .command('parse')
    .description('find the sentences, trees and disfluencies of transcripts')
    .option('--prosody', "with --audio, add each word's prominence, boundary and tone")
    .addOption(
      new Option('--nbest <n>', "the attention decoder's n likeliest trees, with scores")
        .argParser(wholeNumber(1))
        .implies({ decoder: 'attention' }),
    );
  const format = new Option(
    '--format <format>',
    'output format (default: pretty on a terminal, else jsonl)',
  ).choices(PARSE_FORMATS);
  addCleaningOptions(addTranscriptOptions(command, format)).action((files, options) => {
    const usual = process.stdout.isTTY && options.out === undefined ? 'pretty' : 'jsonl';
    return renderFiles(files, { ...options, format: options.format ?? usual }, terminal);
  });
}
