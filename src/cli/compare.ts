import { Option, type Command } from 'commander';
import { compareSystems, type CompareOptions } from '../evaluation/compare.js';
import type { ErrorScheme } from '../evaluation/errors/find-errors.js';
import { evaluate } from '../evaluation/evaluation.js';
import { omissionsOf } from '../evaluation/pair.js';
import {
  COMPARE_BREAKDOWNS,
  compareResult,
  type CompareBreakdown,
} from '../evaluation/report/compare-result.js';
import { writeResult } from '../evaluation/report/table.js';
import { listOf } from './list-of.js';
import { print } from './print.js';
import {
  addFormatOptions,
  addScoringOptions,
  loadPairings,
  TREES_HELP,
  typesOption,
  type ResultFormat,
  type ScoringOptions,
} from './scoring-options.js';
import { wholeNumber } from './whole-number.js';

interface Options extends ScoringOptions, CompareOptions {
  readonly types: ErrorScheme;
  readonly by?: CompareBreakdown[];
  readonly format: ResultFormat | 'svg';
}

export function register(program: Command): void {
  const command = program
    .command('compare')
    .description('test whether one parser is better than another, and at what')
    .argument('<gold>', TREES_HELP)
    .argument('<a>', "the baseline's trees")
    .argument('<b>', "the other system's")
    .option(
      '--by <list>',
      'the gains by length, or the change in errors, with intervals',
      listOf(COMPARE_BREAKDOWNS),
    )
    .addOption(typesOption())
    .addOption(
      new Option('--resample <unit>', 'what the bootstrap draws')
        .choices(['sentences', 'conversations'])
        .default('sentences'),
    )
    .option('--samples <count>', 'bootstrap samples (default: 2000)', wholeNumber(100, 1_000_000))
    .option('--seed <number>', 'the seed of the bootstrap (default: 1)', wholeNumber(0));
  addFormatOptions(addScoringOptions(command), 'svg').action(
    async (gold: string, a: string, b: string, options: Options) => {
      const [ofA, ofB] = (await loadPairings(gold, [a, b], options)).map((pairing) =>
        evaluate(pairing, options.types),
      );
      const showsBreakdowns = options.by !== undefined || ['json', 'svg'].includes(options.format);
      const comparison = compareSystems(ofA, ofB, options, showsBreakdowns);
      const { data, tables } = compareResult(comparison, [a, b], options.by);
      if (options.format === 'svg') {
        const { drawGains } = await import('../evaluation/report/gain-plot.js');
        return print(drawGains(comparison, [a, b], options.by));
      }
      await print(
        writeResult({ data: { ...data, skipped: omissionsOf(ofA).skipped }, tables }, options.format),
      );
    },
  );
}
