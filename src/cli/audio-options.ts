import type { Command } from 'commander';
import { checkPitchOptions } from '../core/audio/pitch-options.js';

/** The options of every command that reads a recording. Their values are an `AudioOptions`. */
export function addAudioOptions(command: Command): Command {
  return command
    .option('--aligner <name|dir>', 'model that finds missing word times in the audio')
    .option('--pitch-floor <hz>', "lowest pitch to look for (default: from each speaker's voice)", Number)
    .option('--pitch-ceiling <hz>', 'highest pitch to look for (default: likewise)', Number)
    .hook('preAction', () => checkPitchOptions(command.opts()));
}
