import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { FEATURES, type Feature } from '../core/model/features/features.js';
import { trainProsodyTool } from '../prosody/train.js';
import { readRecipe, withChanges } from '../training/recipe.js';
import { trainParser, type TrainOptions } from '../training/train-parser.js';
import { wholeNumber } from './whole-number.js';
import { modelFolder } from '../node/model-folder.js';

interface TrainFlags extends TrainOptions {
  readonly train?: string[];
  readonly mix?: string[];
  readonly dev?: string;
  readonly language?: string;
  readonly seed?: number;
  readonly epochs?: number;
  readonly features?: Feature[];
}

export function register(program: Command): void {
  program
    .command('train')
    .description('train a parser or a prosody tool; run the same command again to resume a parser')
    .argument('<recipe>', "a recipe file, or the name of one of the package's")
    .requiredOption('--out <folder>', 'where to write the model')
    .option('--data <folder>', "the folder that holds the recipe's files")
    .option('--train <file...>', "trees or examples to learn from, in place of the recipe's")
    .option('--mix <file...>', 'earlier data, of which each epoch takes as many words as of the new')
    .option('--dev <file>', "trees or examples to score after each epoch, in place of the recipe's")
    .option('--init <name|dir>', 'a model to go on from')
    .option('--language <code>', "of the data, in place of the recipe's or the model's")
    .option('--seed <number>', "in place of the recipe's", wholeNumber(0))
    .option('--epochs <number>', "in place of the recipe's", wholeNumber(1))
    .addOption(
      new Option('--features <name...>', "what the encoders read, in place of the recipe's").choices(
        FEATURES,
      ),
    )
    .option('--threads <number>', 'default: one for each core', wholeNumber(1))
    .option('--gpu <python>', 'train a parser on the GPU of this Python, which has PyTorch')
    .option(
      '--checkpoint-seconds <number>',
      'how often to save progress (default: 60, or 600 on a GPU)',
      wholeNumber(0),
    )
    .action(async (name: string, flags: TrainFlags) => {
      if (await trainProsodyTool(name, { ...flags, log: process.stderr })) return;
      const changes = {
        ...flags,
        train: flags.train?.map((file) => resolve(file)),
        mix: flags.mix?.map((file) => resolve(file)),
        dev: flags.dev && resolve(flags.dev),
      };
      const init = flags.init && modelFolder(flags.init);
      await trainParser(withChanges(await readRecipe(name), changes), {
        ...flags,
        init,
        log: process.stderr,
      });
    });
}
