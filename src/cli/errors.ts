import type { Command } from 'commander';
import { findErrors, type ErrorScheme } from '../evaluation/errors/find-errors.js';
import {
  drawExamples,
  errorCountResult,
  exampleResult,
  examplesOf,
} from '../evaluation/report/error-result.js';
import { writeResult } from '../evaluation/report/table.js';
import { print, printMessage } from './print.js';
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

interface Options extends ScoringOptions {
  readonly types: ErrorScheme;
  readonly examples?: string;
  readonly limit?: number;
  readonly format: ResultFormat;
}

export function register(program: Command): void {
  const command = program
    .command('errors')
    .description("name and count a parser's errors")
    .argument('<gold>', TREES_HELP)
    .argument('<predicted>', 'the same')
    .addOption(typesOption())
    .option('--examples <type>', 'list the errors of one type, or "all"')
    .option(
      '--limit <count>',
      'the most examples to list (default: 10 as text, otherwise all)',
      wholeNumber(1),
    );
  addFormatOptions(addScoringOptions(command)).action(
    async (gold: string, predicted: string, options: Options) => {
      const { types, format, limit = format === 'text' ? 10 : Infinity } = options;
      const [pairing] = await loadPairings(gold, [predicted], options);
      const errors = findErrors(pairing, types);
      if (options.examples === undefined)
        return print(writeResult(errorCountResult(pairing, errors, types), format));

      const examples = examplesOf(pairing, errors, options.examples);
      const shown = examples.slice(0, limit);
      await print(
        format === 'text'
          ? drawExamples(shown, pairing.recipe, process.stdout.columns || 160)
          : writeResult(exampleResult(shown, pairing.recipe), format),
      );
      if (shown.length < examples.length)
        printMessage(`${shown.length} of ${examples.length} examples; --limit shows more`);
    },
  );
}
