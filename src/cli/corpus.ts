import { Argument, type Command } from 'commander';
import { readExamples } from '../training/corpora/example-file.js';
import { CORPUS_NAMES, importCorpus } from '../training/corpora/import-corpus.js';
import { writeWholeCalls } from '../training/corpora/whole-calls.js';
import { print } from './print.js';
import { printMessage } from './print.js';

interface ImportFlags {
  readonly out: string;
  readonly times?: string;
  readonly audio?: string;
  readonly language?: string;
}

export function register(program: Command): void {
  const corpus = program.command('corpus').description('prepare corpora for training and evaluation');

  corpus
    .command('import')
    .description('turn a corpus into files of training examples, one for each split')
    .addArgument(
      new Argument('<name>', 'the corpus; penn is your own trees, and ud any UD treebank').choices(
        CORPUS_NAMES,
      ),
    )
    .argument('<source>', 'the folder that holds it')
    .requiredOption('--out <folder>', 'where to write SPLIT.jsonl.gz')
    .option('--times <folder>', 'word times, if they are not in the source folder (switchboard, penn)')
    .option('--audio <folder>', 'the recordings, for F0 and energy frames (switchboard, penn)')
    .option('--language <code>', 'the language of your own trees, if it is not English (penn, ud)')
    .action(async (name: string, source: string, flags: ImportFlags) => {
      const warn = (message: string): void => printMessage(`warning: ${message}`);
      for (const { path, conversations, sentences, tokens } of await importCorpus(name, {
        ...flags,
        source,
        warn,
      }))
        await print(`${path}: ${conversations} conversations, ${sentences} sentences, ${tokens} tokens\n`);
    });

  corpus
    .command('turns')
    .description('write a split as whole conversations, with no sentence ends, case or punctuation')
    .argument('<examples>', 'a file that `corpus import` wrote')
    .requiredOption('--out <folder>', 'where to write turns/ to parse and gold/ to score against')
    .action(async (path: string, { out }: { out: string }) => {
      await print(`${out}: ${await writeWholeCalls(await readExamples(path), out)} conversations\n`);
    });
}
