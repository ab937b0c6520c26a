import { type Command, Option } from 'commander';
import { PARSE_FORMATS } from '../core/output/formats.js';
import { renderFiles } from './render-files.js';
import { addTranscriptOptions } from './transcript-options.js';

export function register(program: Command): void {
  const command = program
    .command('parse')
    .description('find the sentences, trees and disfluencies of transcripts');
  const format = new Option(
    '--format <format>',
    'output format (default: pretty on a terminal, else jsonl)',
  ).choices(PARSE_FORMATS);
  addTranscriptOptions(command, format).action((files, options) => {
    const usual = process.stdout.isTTY && options.out === undefined ? 'pretty' : 'jsonl';
    return renderFiles(files, { ...options, format: options.format ?? usual });
  });
}
