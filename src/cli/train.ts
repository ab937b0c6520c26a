import { resolve } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { FEATURES, type Feature } from '../features/features.js';
import { modelFolder } from '../model/find-folder.js';
import { readRecipe, withChanges } from '../training/recipe.js';
import { trainParser, type TrainOptions } from '../training/train-parser.js';

interface TrainFlags extends TrainOptions {
  readonly train?: string[];
  readonly dev?: string;
  readonly seed?: number;
  readonly epochs?: number;
  readonly features?: Feature[];
}

function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number, ${least} or more.`);
  };
}

export function register(program: Command): void {
  program
    .command('train')
    .description('train a parser; run the same command again to resume')
    .argument('<recipe>', "a recipe file, or the name of one of the package's")
    .requiredOption('--out <folder>', 'where to write the model')
    .option('--data <folder>', "the folder that holds the recipe's files")
    .option('--train <file...>', "trees or examples to learn from, in place of the recipe's")
    .option('--dev <file>', "trees or examples to score after each epoch, in place of the recipe's")
    .option('--init <name|dir>', 'a model to go on from')
    .option('--seed <number>', "in place of the recipe's", wholeNumber(0))
    .option('--epochs <number>', "in place of the recipe's", wholeNumber(1))
    .addOption(
      new Option('--features <name...>', "what the encoders read, in place of the recipe's").choices(
        FEATURES,
      ),
    )
    .option('--threads <number>', 'default: one for each core', wholeNumber(1))
    .option('--checkpoint-seconds <number>', 'how often to save progress (default: 60)', wholeNumber(0))
    .action(async (name: string, flags: TrainFlags) => {
      const changes = {
        ...flags,
        train: flags.train?.map((file) => resolve(file)),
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
