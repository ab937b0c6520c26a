import type { Command } from 'commander';
import { loadModel } from '../node/load-model.js';
import { labelFile } from '../training/teacher.js';
import { showProgress } from './progress.js';
import { modelFolder } from '../node/model-folder.js';

export function register(program: Command): void {
  program
    .command('label')
    .description("give training examples a model's trees and word labels, for another model to learn from")
    .argument('<examples>', 'a file that `corpus import` wrote')
    .requiredOption('--out <file>', 'where to write the labelled examples')
    .option('--model <name|dir>', 'the teacher', 'default')
    .option('--segmenter <name|dir>', 'a model that first cuts the examples into sentences')
    .action(
      async (file: string, { out, model, segmenter }: { out: string; model: string; segmenter?: string }) => {
        await labelFile(await loadModel(modelFolder(model)), file, out, {
          segmenter: segmenter === undefined ? undefined : await loadModel(segmenter),
          onProgress: (done, total) => showProgress('labelling', done, total),
        });
      },
    );
}
