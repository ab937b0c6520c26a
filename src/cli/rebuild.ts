import type { Command } from 'commander';
import { rebuild, type RebuildOptions } from '../training/rebuild.js';
import { wholeNumber } from './whole-number.js';

export function register(program: Command): void {
  program
    .command('rebuild')
    .description("make the parser's models from the corpora; run it again to resume")
    .argument('[step...]', 'the models or other steps to make, with all that they need (default: every step)')
    .requiredOption('--corpora <folder>', 'holds a folder for each corpus')
    .requiredOption('--out <folder>', 'gets a folder for each step')
    .option('--plan <file>', "in place of the package's own")
    .option('--threads <number>', 'default: one for each core', wholeNumber(1))
    .option('--gpu <python>', 'train and label on the GPU of this Python, which has PyTorch')
    .action((steps: string[], options: RebuildOptions) =>
      rebuild(steps, { ...options, log: process.stderr }),
    );
}
