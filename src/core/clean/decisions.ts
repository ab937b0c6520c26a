// A user's own decisions on what goes, laid over the model's.
import type { Transcript } from '../documents/transcript.js';
import { type Edit, type Sentence, treeOf } from '../parse/sentence.js';
import { fold } from '../tokenise/word.js';
import { EditedStretches, joinSentences, withEdits } from './edited-stretches.js';
import { applyEdits, isRemoval, type Mendable, removeTokens } from './edits.js';

/** By a word's `index`: true removes it, false keeps it. The model decides on the others. */
export type Decisions = ReadonlyMap<number, boolean>;

/** The sentences with their edits and clean text made afresh. They must be all those of the transcript. */
export function applyDecisions(
  transcript: Transcript,
  sentences: readonly Sentence[],
  decisions: Decisions,
): Sentence[] {
  const stretches = new EditedStretches();
  stretches.expect(transcript);
  return joinSentences(
    sentences.map((sentence) => withEdits(sentence, decidedEdits(sentence, decisions))),
    stretches,
  );
}

/** One sentence's own edits, without those that join it to its neighbours. */
export function decidedEdits(sentence: Sentence, decisions: Decisions): Edit[] {
  // Marks and capitals that were added for their own sake stay, and the gaps are mended around them.
  const lasting = sentence.edits.filter((edit) => !isRemoval(edit) && !edit.mends);
  const texts = applyEdits(sentence.words, lasting);
  const words = sentence.words.map((word, position) => ({
    ...word,
    word: word.word.replace(word.word.trim(), () => texts[position]),
  }));
  const byIndex = new Map(words.map((word) => [word.index, word]));
  let reached = 0;
  const tokens: Mendable['tokens'] = sentence.leaves.map(({ word: leaf, index }, position) => {
    if (index !== sentence.leaves[position - 1]?.index) reached = 0;
    const from = Math.max(reached, fold(byIndex.get(index)?.word ?? '').indexOf(leaf, reached));
    reached = from + leaf.length;
    return { wordIndex: index, leaf, from, to: reached };
  });
  const removals = tokens.map(({ wordIndex, from }) => {
    const decision = decisions.get(wordIndex);
    const own = sentence.edits.filter(isRemoval).filter(({ index }) => index === wordIndex);
    if (decision === false) return null;
    if (decision && own.length === 0) return byIndex.get(wordIndex)?.disfluency ?? 'reparandum';
    return own.find(({ part }) => !part || (part[0] <= from && from < part[1]))?.kind ?? null;
  });
  if (!removals.some(Boolean)) return lasting;
  const disfluencies = tokens.map(({ wordIndex }) => byIndex.get(wordIndex)?.disfluency ?? null);
  const reparandumProbabilities = tokens.map(
    ({ wordIndex }) => byIndex.get(wordIndex)?.probabilities.reparandum ?? 0,
  );
  const opensWrittenSentence = !sentence.midSentence;
  return [
    ...lasting,
    ...removeTokens(
      { words, tokens, tree: treeOf(sentence), disfluencies, reparandumProbabilities, opensWrittenSentence },
      removals,
    ),
  ];
}
