import type { TreeQuery } from '../core/tree/query.js';
import { pairAligned } from './pair-aligned.js';
import { pairSentences } from './pair-sentences.js';
import type { Pairing } from './pair.js';
import { scoringRecipe, type ScoringRecipe } from './recipe.js';
import { requireMeasures, type Treebank } from './treebank.js';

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
  if (where) requireMeasures(gold, where);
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

/** A sentence that is skipped for either system is skipped for both, so that they are scored on the same ones. */
export function onSameSentences(pairings: readonly Pairing[]): Pairing[] {
  const skipped = new Map(
    pairings.flatMap((pairing) => pairing.skipped).map((sentence) => [sentence.number, sentence]),
  );
  return pairings.map((pairing) => ({
    ...pairing,
    pairs: pairing.pairs.filter(({ number }) => !skipped.has(number)),
    skipped: [...skipped.values()].sort((a, b) => a.number - b.number),
  }));
}

/**
 * Aligned systems cut a speaker's words differently. A stretch runs from one cut that they share to the next;
 * otherwise it is one sentence. For each of `system`'s pairs, this is the number of its stretch's first sentence.
 */
export function sharedStretches(system: Pairing, other: Pairing): number[] {
  const otherCuts = new Set(other.pairs.map(({ number }) => number));
  const lastCuts = new Map<string, number>();
  let lastCutOfAll = 0;
  return system.pairs.map(({ number, source }) => {
    const stream = JSON.stringify([source.conversation, source.speaker]);
    if (otherCuts.has(number)) lastCuts.set(stream, (lastCutOfAll = number));
    return lastCuts.get(stream) ?? lastCutOfAll;
  });
}
