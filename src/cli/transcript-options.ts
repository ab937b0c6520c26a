// The arguments that `parse`, `clean` and `punctuate` share.
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Shard } from '../node/archive.js';
import { DECODERS, DEFAULT_THRESHOLD, REMOVABLE } from '../core/parse/analyse.js';
import { WITHHOLDABLE } from '../core/segment/withhold.js';
import { addAudioOptions } from './audio-options.js';
import { decimalNumber } from './decimal-number.js';
import { listOf } from './list-of.js';
import { addReadOptions } from './read-options.js';
import { wholeNumber } from './whole-number.js';

function shard(text: string): Shard {
  const [index, count] = (/^(\d+)\/([1-9]\d*)$/.exec(text) ?? []).slice(1).map(Number);
  if (!(index <= count)) throw new InvalidArgumentError('It must be i/n, with i no greater than n.');
  return { index, count };
}

/** What clean text loses and gains. */
export function addCleaningOptions(command: Command): Command {
  return command
    .option('--remove-markers', 'clean text also loses discourse markers: "well", "you know"')
    .option('--keep <phrases...>', 'words and phrases that clean text never loses')
    .addOption(new Option('--only <kind>', 'clean text loses just this kind').choices(REMOVABLE))
    .option('--punctuate', 'clean text gains the marks and capitals that the input lacks');
}

export function addTranscriptOptions(command: Command, format: Option): Command {
  command
    .argument('<files...>', 'transcripts or folders of them; - is standard input')
    .addOption(format)
    .option('--audio <file>', 'the recording, with one channel for all or one for each speaker');
  addAudioOptions(command)
    .option('--model <name|dir>', 'a model in the package, or the folder of one')
    .addOption(new Option('--decoder <decoder>', 'how trees are found').choices(DECODERS).default('chart'))
    .option('--beam-width <n>', 'beam of the attention decoder (default: 2)', wholeNumber(1))
    .option(
      '--threshold <p>',
      'least probability of a disfluent word; higher finds fewer',
      decimalNumber,
      DEFAULT_THRESHOLD,
    )
    .option(
      '--without <inputs...>',
      `keep the model from reading ${WITHHOLDABLE.join(', ')}`,
      listOf(WITHHOLDABLE),
    )
    .option('--as-is', 'take each line as one sentence and each word as one leaf')
    .option('--live', 'print each sentence once it settles (default: for live messages from a pipe)')
    .option('--no-live', "read a recogniser's live messages to their end first");
  return addReadOptions(command)
    .option('--threads <n>', 'cores to use (default: all, up to 4)', wholeNumber(1))
    .option('--out <dir>', 'write a file for each input, and skip those that are finished')
    .option('--force', 'with --out, write finished files again, and replace those of others')
    .option('--shard <i/n>', 'take only the i-th of n shares of the files', shard);
}
