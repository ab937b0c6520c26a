import type { TreeQuery } from '../tree/query.js';
import { pairAligned } from './pair-aligned.js';
import { pairSentences } from './pair-sentences.js';
import type { Pairing } from './pair.js';
import { scoringRecipe, type ScoringRecipe } from './recipe.js';
import type { Treebank } from './treebank.js';

export interface PairingOptions {
  readonly recipe?: ScoringRecipe;
  /** Align the words, so that they and the sentences may differ. */
  readonly align?: boolean;
  /** Align each conversation's words as one stream. */
  readonly ignoreSpeakers?: boolean;
  /** Leave out sentences that are unparsed or whose words differ, as EVALB does. They are listed in the result. */
  readonly skipMismatched?: boolean;
  /** Keep only the pairs whose gold tree matches. */
  readonly where?: TreeQuery;
}

/** Sets a system's output beside the gold trees. Every other analysis starts from this. */
export function pairTrees(gold: Treebank, predicted: Treebank, options: PairingOptions = {}): Pairing {
  const { recipe = scoringRecipe(), where } = options;
  const pairing = options.align
    ? pairAligned(gold, predicted, recipe, options.ignoreSpeakers)
    : pairSentences(gold, predicted, recipe, options.skipMismatched);
  if (!where) return pairing;
  return {
    ...pairing,
    recipe: { ...pairing.recipe, name: `${pairing.recipe.name}, where ${where.text}` },
    pairs: pairing.pairs.filter((pair) => where.matches(pair.gold).length > 0),
  };
}
