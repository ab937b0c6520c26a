import { type Command, Option } from 'commander';
import { CLEAN_FORMATS } from '../core/output/formats.js';
import { renderFiles } from '../node/render-files.js';
import { addCleaningOptions, addTranscriptOptions } from './transcript-options.js';
import { terminal } from './terminal.js';

export function register(program: Command): void {
  const command = program
    .command('clean')
    .description('remove false starts, repeats and fillers from transcripts');
  const format = new Option('--format <format>', 'output format').choices(CLEAN_FORMATS).default('text');
  addCleaningOptions(addTranscriptOptions(command, format))
    .option('--no-speakers', "leave the speakers' names and other labels out of clean text")
    .action((files, options) => renderFiles(files, options, terminal));
}
