import type { Command } from 'commander';
import { countPairs } from '../evaluation/score.js';
import { writeEvalbLayout } from '../evaluation/report/evalb-layout.js';
import { BREAKDOWN_NAMES, scoreResult, type BreakdownName } from '../evaluation/report/score-result.js';
import { writeResult } from '../evaluation/report/table.js';
import { listOf } from './list-of.js';
import { print } from './print.js';
import {
  addFormatOptions,
  addScoringOptions,
  loadPairings,
  TREES_HELP,
  type ResultFormat,
  type ScoringOptions,
} from './scoring-options.js';

interface Options extends ScoringOptions {
  readonly by?: BreakdownName[];
  readonly format: ResultFormat | 'evalb';
}

export function register(program: Command): void {
  const command = program
    .command('score')
    .description('score predicted trees against gold ones')
    .argument('<gold>', TREES_HELP)
    .argument('<predicted>', 'the same')
    .option('--by <list>', `break the scores down by ${BREAKDOWN_NAMES.join(', ')}`, listOf(BREAKDOWN_NAMES));
  addFormatOptions(addScoringOptions(command), 'evalb').action(
    async (gold: string, predicted: string, options: Options) => {
      const [pairing] = await loadPairings(gold, [predicted], options);
      const counts = countPairs(pairing);
      const { format, by } = options;
      await print(
        format === 'evalb'
          ? writeEvalbLayout(pairing, counts)
          : writeResult(scoreResult(pairing, counts, by), format),
      );
    },
  );
}
