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
      'TextGrid or ELAN tier that holds the words, by name or number; or one a speaker, with commas',
    )
    .option('--column <name>', 'column of a table that holds the speech, by name or number')
    .option('--encoding <name>', 'encoding of text that is not Unicode, such as windows-1252')
    .option('--assume-language <code>', 'the language of the input, whatever it declares or looks like');
}
