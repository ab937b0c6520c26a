// The options that score, errors, compare and report share.
import { Option, type Command } from 'commander';
import { ERROR_SCHEMES } from '../evaluation/errors/find-errors.js';
import { readEvalbParameters } from '../evaluation/evalb-parameters.js';
import { onSameSentences, pairTrees, type PairingOptions } from '../evaluation/pair-trees.js';
import { omissionsOf, type Pairing } from '../evaluation/pair.js';
import { scoringRecipe, type RecipeOptions } from '../evaluation/recipe.js';
import { InputError } from '../core/input-error.js';
import { displayName, readText } from '../node/read-text.js';
import { TABLE_FORMATS, type TableFormat } from '../evaluation/report/table.js';
import { compileQuery } from '../core/tree/query.js';
import { printMessage } from './print.js';
import { loadTreebank } from '../evaluation/load-treebank.js';

export interface ScoringOptions extends RecipeOptions, Omit<PairingOptions, 'recipe' | 'where'> {
  readonly prm?: string;
  readonly where?: string;
}

export type ResultFormat = TableFormat | 'json';

export const TREES_HELP = 'Penn brackets or JSON Lines, or a folder of either';

export function addScoringOptions(command: Command): Command {
  return command
    .option('--align', 'align the words, so that they and the sentences may differ')
    .addOption(new Option('--ignore-speakers', 'align all speakers as one').implies({ align: true }))
    .addOption(
      new Option('--skip-mismatched', 'leave out unparsed sentences and those whose words differ').conflicts([
        'align',
        'ignoreSpeakers',
      ]),
    )
    .option('--prm <file>', 'score by an EVALB parameter file, with no normalising for speech')
    .addOption(
      new Option('--fragments <choice>', 'words such as "rep-"').choices(['keep', 'drop']).default('keep'),
    )
    .addOption(
      new Option('--fillers <choice>', 'words such as "uh"').choices(['keep', 'drop']).default('keep'),
    )
    .option(
      '--disfluent <labels>',
      'what makes a gold sentence disfluent (default: EDITED); Tran et al. 2018 use EDITED,INTJ',
      (list) => list.toUpperCase().match(/[^\s,|]+/g) ?? undefined,
    )
    .option('--where <query>', 'only sentences whose gold tree matches, as in search');
}

export function addFormatOptions(command: Command, ...extraFormats: string[]): Command {
  return command
    .addOption(
      new Option('--format <name>', 'how to print the result')
        .choices([...TABLE_FORMATS, 'json', ...extraFormats])
        .default('text'),
    )
    .addOption(new Option('--json', 'the same as --format json').implies({ format: 'json' }));
}

export const typesOption = (): Option =>
  new Option('--types <scheme>', 'the set of error types').choices(ERROR_SCHEMES).default('speech');

const LISTED_SENTENCES = 10;

function tellOmissions(pairing: Pairing, path: string): void {
  const fates = { unparsed: 'with no tree, whose brackets all count as missed', skipped: 'skipped' };
  for (const [kind, numbers] of Object.entries(omissionsOf(pairing)) as [keyof typeof fates, number[]][]) {
    const listed =
      numbers.slice(0, LISTED_SENTENCES).join(', ') + (numbers.length > LISTED_SENTENCES ? ', …' : '');
    if (listed) printMessage(`${displayName(path)}: ${numbers.length} sentence(s) ${fates[kind]}: ${listed}`);
  }
}

/** Each prediction beside the gold trees. Whatever is not scored as usual is told on standard error. */
export async function loadPairings(
  goldPath: string,
  paths: readonly string[],
  options: ScoringOptions,
): Promise<Pairing[]> {
  if (options.align && options.where !== undefined && paths.length > 1)
    throw new InputError('--where cannot pick the same words for two aligned systems; score each alone');
  const where = options.where === undefined ? undefined : compileQuery(options.where);
  const recipe = scoringRecipe(
    options,
    options.prm ? readEvalbParameters(await readText(options.prm), options.prm) : undefined,
  );
  const gold = await loadTreebank(goldPath);
  const pairings: Pairing[] = [];
  for (const path of paths) {
    const pairing = pairTrees(gold, await loadTreebank(path), { ...options, recipe, where });
    tellOmissions(pairing, path);
    if (pairing.pairs.length === 0)
      throw new InputError(where ? 'no sentence matches the query' : 'no sentence is left to score', {
        file: gold.name,
      });
    pairings.push(pairing);
  }
  return onSameSentences(pairings);
}
