import type { Command } from 'commander';
import { type RowFormat, writeRows } from '../../core/output/rows.js';
import { ProminencePredictor } from '../../prosody/predict.js';
import { displayName } from '../../node/read-text.js';
import type { ReadOptions } from '../../core/documents/read-options.js';
import { loadInput } from './load-input.js';
import { printPieces } from '../print.js';
import { addReadOptions } from '../read-options.js';
import { formatOption } from './options.js';

interface Options extends ReadOptions {
  readonly model?: string;
  readonly format: RowFormat;
}

async function run(path: string, { format, model, ...options }: Options): Promise<void> {
  const file = displayName(path);
  const predictor = await ProminencePredictor.load({ model });
  const words = await predictor.predict(await loadInput(path, options), { file });
  await printPieces(
    writeRows(words, format, {
      columns: [
        'speaker',
        'word',
        'start',
        'end',
        'prominence',
        'prominenceClass',
        'probability',
        'prominent',
        'boundary',
        'boundaryClass',
      ],
      tiers: {
        words: 'word',
        prominence: 'prominence',
        'prominence class': 'prominenceClass',
        'boundary class': 'boundaryClass',
      },
    }),
  );
}

export function register(prosody: Command): void {
  const command = prosody
    .command('predict')
    .description('predict from English text which words a reader would make prominent')
    .argument('<file>', 'text or a transcript; - is standard input')
    .option('--model <name|dir>', 'a model in the package, or the folder of one (default: prominence)')
    .addOption(formatOption());
  addReadOptions(command).action(run);
}
