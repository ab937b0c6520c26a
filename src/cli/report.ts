import type { Command } from 'commander';
import type { ErrorScheme } from '../evaluation/errors/find-errors.js';
import { evaluate } from '../evaluation/evaluation.js';
import { checkSparesInputs } from '../node/archive.js';
import { displayName } from '../node/read-text.js';
import { writeHtmlReport } from '../evaluation/report/html-report.js';
import { saveHtml } from '../evaluation/report/save-html.js';
import { print } from './print.js';
import {
  addScoringOptions,
  loadPairings,
  TREES_HELP,
  typesOption,
  type ScoringOptions,
} from './scoring-options.js';

interface Options extends ScoringOptions {
  readonly types: ErrorScheme;
  readonly out: string;
  readonly force?: boolean;
}

export function register(program: Command): void {
  const command = program
    .command('report')
    .description('write scores, errors and drawn trees as one HTML file')
    .argument('<gold>', TREES_HELP)
    .argument('<a>', "a system's trees")
    .argument('[b]', "another's, to compare")
    .requiredOption('--out <file>', 'the HTML file to write, or - for standard output')
    .option('--force', 'replace a file that is not an earlier report')
    .addOption(typesOption());
  addScoringOptions(command).action(
    async (gold: string, a: string, b: string | undefined, options: Options) => {
      const paths = b === undefined ? [a] : [a, b];
      await checkSparesInputs([gold, ...paths], [options.out]);
      const pairings = await loadPairings(gold, paths, options);
      const systems = pairings.map((pairing, index) => ({
        ...evaluate(pairing, options.types),
        name: displayName(paths[index]),
      }));
      const html = writeHtmlReport(displayName(gold), systems, options.types);
      await (options.out === '-' ? print(html) : saveHtml(options.out, html, options.force));
    },
  );
}
