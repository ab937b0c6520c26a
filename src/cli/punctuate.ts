import { type Command, Option } from 'commander';
import { CLEAN_FORMATS } from '../core/output/formats.js';
import { renderFiles } from '../node/render-files.js';
import { addTranscriptOptions } from './transcript-options.js';
import { terminal } from './terminal.js';

export function register(program: Command): void {
  const command = program
    .command('punctuate')
    .description('add the marks and capitals that transcripts lack, and remove nothing');
  const formats = CLEAN_FORMATS.filter((name) => name !== 'cuts');
  const format = new Option('--format <format>', 'output format').choices(formats).default('text');
  addTranscriptOptions(command, format)
    .option('--no-speakers', "leave the speakers' names and other labels out of the text")
    .action((files, options) =>
      renderFiles(files, { ...options, punctuate: true, verbatim: true }, terminal),
    );
}
