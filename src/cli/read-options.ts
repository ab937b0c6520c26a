import { type Command, Option } from 'commander';
import { INPUT_FORMATS } from '../core/documents/read-options.js';

/** The options of every command that reads transcripts. Their values are a `ReadOptions`. */
export function addReadOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--from <format>', 'input format (default: from the content)').choices(INPUT_FORMATS),
    )
    .option(
      '--tier <names>',
      'TextGrid tier that holds the words, by name or number; or one a speaker, with commas',
    )
    .option('--assume-language <code>', 'the language of the input, where the file declares a wrong one');
}
