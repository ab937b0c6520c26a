import { pairTrees, type PairingOptions } from '../evaluation/pair-trees.js';
import { type RecipeOptions, scoringRecipe } from '../evaluation/recipe.js';
import { countPairs } from '../evaluation/score.js';
import { InputError } from '../core/input-error.js';
import { scoreResult } from '../evaluation/report/score-result.js';
import { readTreebank } from '../evaluation/load-treebank.js';

/** What `score --json` prints. */
export async function scoreTexts(
  { gold, predicted }: { gold: string; predicted: string },
  options: RecipeOptions & PairingOptions,
): Promise<unknown> {
  const pairing = pairTrees(await readTreebank(gold, 'gold'), await readTreebank(predicted, 'predicted'), {
    ...options,
    recipe: scoringRecipe(options),
  });
  if (pairing.pairs.length === 0) throw new InputError('there is no sentence to score');
  return scoreResult(pairing, countPairs(pairing)).data;
}
