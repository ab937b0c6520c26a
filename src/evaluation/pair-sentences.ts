// Pairs two files sentence by sentence. They must have the same words.
import { InputError } from '../core/input-error.js';
import { isSpoken, mapLeaves } from '../core/tree/normalise.js';
import { leavesOf, ROOT_LABEL, type Leaf, type Phrase } from '../core/tree/tree.js';
import { firstWithoutTree, hasWords, type Pairing, type SkippedSentence, type TreePair } from './pair.js';
import type { ScoringRecipe } from './recipe.js';
import { placeOf, UNKNOWN_TAG, type Treebank, type TreebankSentence } from './treebank.js';

const ALIGN_HINT = 'if the words or sentences are meant to differ, use --align';

/** The position of the first word that differs, or -1. */
function firstDifference(gold: readonly Leaf[], predicted: readonly Leaf[], recipe: ScoringRecipe): number {
  for (let index = 0; index < Math.max(gold.length, predicted.length); index++) {
    if (index >= gold.length || index >= predicted.length) return index;
    if (!recipe.sameWord(gold[index].word, predicted[index].word)) return index;
  }
  return -1;
}

/**
 * A recipe deletes leaves by their tags, so a mistagged quotation mark leaves the two sides with different words.
 * This prepares the prediction so that the gold tree decides which leaves stay.
 */
function prepareLike(gold: readonly Leaf[], written: Phrase, recipe: ScoringRecipe): Phrase {
  let next = 0;
  const ownTags = new Map<number, string>();
  const retagged = mapLeaves(written, (leaf) => {
    const wanted = gold.at(next);
    if (wanted?.word.toLowerCase() !== leaf.word.toLowerCase()) return isSpoken(leaf) ? leaf : null;
    next++;
    const survives = hasWords(recipe.prepare({ label: ROOT_LABEL, children: [leaf] }));
    if (survives) return leaf;
    ownTags.set(next - 1, leaf.tag);
    return { ...leaf, tag: wanted.tag };
  });
  // A borrowed tag must not count as a right one.
  let position = 0;
  return mapLeaves(recipe.prepare(retagged), (leaf) => ({
    ...leaf,
    tag: ownTags.get(position++) ?? leaf.tag,
  }));
}

function mismatch(
  source: TreebankSentence,
  answer: TreebankSentence,
  words: readonly Leaf[][],
  index: number,
): InputError {
  const [gold, predicted] = words.map((leaves) =>
    leaves[index] ? JSON.stringify(leaves[index].word.slice(0, 40)) : 'missing',
  );
  const cause = `word ${index + 1} is ${predicted}, but in line ${source.line} of ${source.file ?? 'the gold trees'} it is ${gold}`;
  return new InputError(`${cause}; ${ALIGN_HINT}`, placeOf(answer));
}

/** With `skipMismatched`, sentences that are unparsed or whose words differ are left out, as EVALB does, and listed. */
export function pairSentences(
  gold: Treebank,
  predicted: Treebank,
  recipe: ScoringRecipe,
  skipMismatched = false,
): Pairing {
  const pairs: TreePair[] = [];
  const skipped: SkippedSentence[] = [];
  const answers = predicted.sentences.map((sentence) => ({ sentence, tree: recipe.prepare(sentence.tree) }));
  // A gold sentence with nothing spoken may or may not have been given to the parser.
  const inStep = answers.length === gold.sentences.length;
  let next = 0;
  const asEvalb = recipe.maxMismatches !== undefined;
  let mismatchesLeft = skipMismatched ? Infinity : (recipe.maxMismatches ?? 0);

  gold.sentences.forEach((source, index) => {
    const number = index + 1;
    const prepared = recipe.prepare(source.tree);
    if (!hasWords(prepared) && !inStep && (next === answers.length || hasWords(answers[next].tree))) return;
    if (next === answers.length)
      throw new InputError(
        `${predicted.name ?? 'the prediction'} ends before this sentence; ${ALIGN_HINT}`,
        placeOf(source),
      );
    const { sentence, tree: answer } = answers[next++];
    const spared = recipe.sparedLeaves?.(source.tree, sentence.tree);
    const [goldTree, tree] = spared?.size
      ? [source, sentence].map((side) => recipe.prepare(side.tree, spared))
      : [prepared, answer];
    const pair = { number, source, gold: goldTree, predicted: tree };
    const [goldLeaves, leaves] = [leavesOf(goldTree), leavesOf(tree)];
    const difference = firstDifference(goldLeaves, leaves, recipe);
    const unparsed = !hasWords(asEvalb ? tree : sentence.tree);

    // Two trees with no words are no sentence, and must not count as a complete match.
    if (goldLeaves.length + leaves.length === 0 && !asEvalb) return;
    if (unparsed && (asEvalb || skipMismatched)) skipped.push({ number, source, reason: 'unparsed' });
    else if (difference < 0) pairs.push(pair);
    else if (unparsed) {
      const children = goldLeaves.map(({ word }) => ({ tag: UNKNOWN_TAG, word }));
      pairs.push({ ...pair, predicted: { label: ROOT_LABEL, children }, unparsed });
    } else if (mismatchesLeft-- > 0) skipped.push({ number, source, reason: 'different words' });
    else {
      const guided = asEvalb ? tree : prepareLike(goldLeaves, sentence.tree, recipe);
      if (firstDifference(goldLeaves, leavesOf(guided), recipe) >= 0)
        throw mismatch(source, sentence, [goldLeaves, leaves], difference);
      if (goldLeaves.length > 0) pairs.push({ ...pair, predicted: guided });
    }
  });

  const extra = answers.slice(next).find(({ tree }) => hasWords(tree));
  if (extra)
    throw new InputError(
      `${gold.name ?? 'the gold file'} ends before this sentence; ${ALIGN_HINT}`,
      placeOf(extra.sentence),
    );
  return { recipe, pairs, skipped, tagsOnly: firstWithoutTree([gold, predicted]) };
}
