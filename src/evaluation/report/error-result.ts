// What `errors` prints: counts by type, or the errors one by one.
import { columnsOf } from '../../core/output/drawing/columns.js';
import { countErrors, type ErrorScheme, type ParseError } from '../errors/find-errors.js';
import { omissionsOf, type Pairing, type TreePair } from '../pair.js';
import type { ScoringRecipe } from '../recipe.js';
import { percent } from '../score.js';
import { printable } from '../../core/output/drawing/markup.js';
import { drawTreeText } from '../../core/output/drawing/tree-text.js';
import { InputError } from '../../core/input-error.js';
import { writeTree } from '../../core/tree/brackets.js';
import { wordsOf, wrongBracketsOf } from './pair-view.js';
import { decimal, type Result } from './table.js';

type Errors = readonly (readonly ParseError[])[];

export function errorCountResult(pairing: Pairing, errors: Errors, types: ErrorScheme): Result {
  const counts = countErrors(errors.flat());
  const sum = (name: 'errors' | 'brackets'): number =>
    counts.reduce((sofar, count) => sofar + count[name], 0);
  const total = { type: 'Total', errors: sum('errors'), brackets: sum('brackets') };
  const rows = [...counts, total].map(({ type, errors, brackets }) => [
    type,
    errors,
    decimal(percent(errors, total.errors), 1),
    brackets,
    decimal(errors ? brackets / errors : null),
  ]);
  const recipe = pairing.recipe.name;
  return {
    data: {
      counts: Object.fromEntries(counts.map(({ type, errors }) => [type, errors])),
      brackets: Object.fromEntries(counts.map(({ type, brackets }) => [type, brackets])),
      errors: total.errors,
      wrongBrackets: total.brackets,
      types,
      recipe,
      ...omissionsOf(pairing),
    },
    tables: [
      {
        title: `Errors, ${types} types`,
        recipe,
        columns: ['Type', 'Errors', '%', 'Brackets', 'Per error'],
        rows,
      },
    ],
  };
}

export interface ErrorExample {
  readonly pair: TreePair;
  readonly error: ParseError;
}

/** The errors of one type, in any case, or of `all`. */
export function examplesOf({ pairs }: Pairing, errors: Errors, type: string): ErrorExample[] {
  const examples = pairs.flatMap((pair, index) => errors[index].map((error) => ({ pair, error })));
  const keyOf = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '');
  if (keyOf(type) === 'all') return examples;
  const found = examples.filter(({ error }) => keyOf(error.type) === keyOf(type));
  if (found.length > 0) return found;
  const present = countErrors(errors.flat()).map((count) => count.type);
  throw new InputError(
    `no error has the type ${JSON.stringify(type)}; the types found are: ${present.join(', ') || 'none'}`,
  );
}

export function exampleResult(examples: readonly ErrorExample[], { name: recipe }: ScoringRecipe): Result {
  const listed = examples.map(({ pair, error }) => ({
    sentence: pair.number,
    id: pair.source.id,
    ...error,
    words: wordsOf(pair.gold, error),
    gold: writeTree(pair.gold),
    predicted: writeTree(pair.predicted),
  }));
  const rows = listed.map(({ sentence, type, brackets, repair, words }) => [
    sentence,
    type,
    brackets,
    repair,
    words,
  ]);
  return {
    data: { examples: listed, recipe },
    tables: [{ title: 'Errors', recipe, columns: ['Sentence', 'Type', 'Brackets', 'Repair', 'Words'], rows }],
  };
}

const GUTTER = 4;

/** The gold and predicted trees side by side, with stars on the brackets that differ. */
function drawPair(pair: TreePair, recipe: ScoringRecipe, width: number): string {
  const wrong = wrongBracketsOf(pair, recipe);
  const [gold, predicted] = (['gold', 'predicted'] as const).map((side) => [
    side,
    ...drawTreeText(pair[side], { width: (width - GUTTER) / 2, marked: wrong[side] }).split('\n'),
  ]);
  const column = Math.max(...gold.map((line) => columnsOf(line))) + GUTTER;
  const lines = Array.from({ length: Math.max(gold.length, predicted.length) }, (_, row) => {
    const left = gold.at(row) ?? '';
    return (left + ' '.repeat(column - columnsOf(left)) + (predicted.at(row) ?? '')).trimEnd();
  });
  return `${lines.join('\n')}\n`;
}

function headingOf({ pair, error }: ErrorExample): string {
  const name = `Sentence ${pair.number}${pair.source.id ? ` (${pair.source.id})` : ''}`;
  return printable(`${name}, ${error.type}: ${error.repair} at "${wordsOf(pair.gold, error)}"`);
}

/** A line for each error. A sentence's trees are drawn once, after its last. */
export function drawExamples(
  examples: readonly ErrorExample[],
  recipe: ScoringRecipe,
  width: number,
): string {
  return examples
    .map((example, index) => {
      const isLast = examples.at(index + 1)?.pair !== example.pair;
      return headingOf(example) + (isLast ? `\n${drawPair(example.pair, recipe, width)}` : '');
    })
    .join('\n');
}
