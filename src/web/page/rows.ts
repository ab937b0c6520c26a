// What the transcript view shows: each sentence's words under the model's edits and the user's decisions.
import mean from 'lodash-es/mean.js';
import { decidedEdits, type Decisions } from '../../core/clean/decisions.js';
import { EditedStretches, sentenceEditsOf } from '../../core/clean/edited-stretches.js';
import { isRemoval } from '../../core/clean/edits.js';
import type { Disfluency } from '../../core/tokenise/token.js';
import type { Edit, Sentence, SentenceWord, Transcript } from '../index.js';

/** Between these, the model's probability is worth a look whichever way it has decided. */
const DOUBTFUL = { from: 0.3, to: 0.8 };

/** Words that go or stay together: a removal of the model's, or one that it nearly made. */
export interface Suggestion {
  readonly indexes: readonly number[];
  readonly kind: Disfluency;
  readonly probability: number;
  readonly isDoubtful: boolean;
  /** Only a stutter within the word goes. */
  readonly isPartial: boolean;
}

export interface RowWord {
  readonly index: number;
  /** What is struck out: the word, a stutter in it, or nothing. */
  readonly removed: string;
  /** What stays of it, exactly as it is saved. */
  readonly text: string;
  readonly suggestion?: Suggestion;
  readonly isDecided: boolean;
}

export interface Row {
  readonly sentence: Sentence;
  readonly words: readonly RowWord[];
}

/** A repair's words go whether they are its reparandum or its editing term. */
const probabilityOf = ({ probabilities }: SentenceWord, kind: Disfluency): number =>
  kind === 'filler' || kind === 'marker'
    ? probabilities[kind]
    : Math.min(1, probabilities.reparandum + probabilities.editingTerm);

function nearMiss(word: SentenceWord, kinds: readonly Disfluency[]): Disfluency | undefined {
  return word.disfluency ? undefined : kinds.find((kind) => probabilityOf(word, kind) >= DOUBTFUL.from);
}

/** By word index. `kinds` are those that the settings remove. */
function suggestionsOf({ words, edits }: Sentence, kinds: readonly Disfluency[]): Map<number, Suggestion> {
  const removals = new Map(edits.filter(isRemoval).map((edit) => [edit.index, edit]));
  const groups: { words: SentenceWord[]; kind: Disfluency; isRemoved: boolean; isPartial: boolean }[] = [];
  let lastKept = -1;
  words.forEach((word, position) => {
    const removal = removals.get(word.index);
    const kind = removal?.kind ?? nearMiss(word, kinds);
    const [isRemoved, isPartial] = [Boolean(removal), Boolean(removal?.part)];
    if (!isRemoved || isPartial) lastKept = word.index;
    if (!kind) return;
    const last = groups.at(-1);
    const runsOn =
      kind !== 'filler' &&
      last?.kind === kind &&
      last.isRemoved === isRemoved &&
      last.words.at(-1) === words[position - 1];
    // "No wait" makes sense only with the reparandum that it takes back, though a filler may stand between them.
    const takesBack =
      kind === 'editingTerm'
        ? groups.findLast((group) => group.kind === 'reparandum' && group.words[0].index > lastKept)
        : undefined;
    const joined = takesBack ?? (runsOn && !isPartial && !last.isPartial ? last : undefined);
    if (joined) joined.words.push(word);
    else groups.push({ words: [word], kind, isRemoved, isPartial });
  });
  return new Map(
    groups.flatMap(({ words: own, kind, isRemoved, isPartial }) => {
      // A word's probabilities are those of its least likely part, which says nothing of a stutter in it.
      const known = isPartial ? [] : own.map((word) => probabilityOf(word, kind)).filter(Boolean);
      const probability = known.length > 0 ? mean(known) : 1;
      const isDoubtful = !isRemoved || probability < DOUBTFUL.to;
      const suggestion = { indexes: own.map(({ index }) => index), kind, probability, isDoubtful, isPartial };
      return suggestion.indexes.map((index) => [index, suggestion] as const);
    }),
  );
}

function removedText({ word, index }: SentenceWord, edits: readonly Edit[]): string {
  const own = edits.filter((edit) => edit.index === index && isRemoval(edit));
  return own
    .map(({ part }) => word.slice(...(part ?? [])))
    .join('')
    .trim();
}

interface Built {
  readonly decisionKey: string;
  readonly edits: readonly Edit[];
  row?: Row;
}

/** A row stays the same object until something in it changes, so a click redraws one sentence and not thousands. */
export class RowBuilder {
  private readonly built = new WeakMap<Sentence, Built>();

  /** The sentences are in the order of their first words, and some may be missing while the rest are parsed. */
  rowsOf(
    transcript: Transcript,
    sentences: readonly Sentence[],
    decisions: Decisions,
    kinds: readonly Disfluency[],
  ): Row[] {
    const stretches = new EditedStretches();
    stretches.expect(transcript);
    const texts = new Map<number, string>();
    const all = sentences.map((sentence) => {
      const decisionKey = sentence.words.map(({ index }) => decisions.get(index)).join();
      let own = this.built.get(sentence);
      if (own?.decisionKey !== decisionKey)
        this.built.set(sentence, (own = { decisionKey, edits: decidedEdits(sentence, decisions) }));
      // A sentence that goes whole changes marks and capitals in its neighbours, just as when it is saved.
      const mends = stretches.add(sentenceEditsOf({ words: sentence.words, edits: own.edits }));
      for (const { index, after } of [...own.edits, ...mends]) texts.set(index, after);
      return own;
    });
    return all.map((own, position) => {
      const sentence = sentences[position];
      const textOf = ({ index, word }: SentenceWord): string => texts.get(index) ?? word.trim();
      if (own.row?.words.every(({ text }, at) => text === textOf(sentence.words[at]))) return own.row;
      const suggestions = suggestionsOf(sentence, kinds);
      const words = sentence.words.map((word) => ({
        index: word.index,
        removed: removedText(word, own.edits),
        text: textOf(word),
        suggestion: suggestions.get(word.index),
        isDecided: decisions.has(word.index),
      }));
      return (own.row = { sentence, words });
    });
  }
}

export const isShown = ({ removed, text }: RowWord): boolean => removed !== '' || text !== '';

/** The decisions after the word is put back or removed, with the rest of its suggestion unless `isAlone`. */
export function toggled(
  decisions: Decisions,
  { index, removed, suggestion }: RowWord,
  isAlone = false,
): Decisions {
  const next = new Map(decisions);
  for (const each of isAlone || !suggestion ? [index] : suggestion.indexes) {
    // To decide that a stuttered word goes would take all of it, once a new setting no longer found the stutter.
    if (suggestion?.isPartial && !removed) next.delete(each);
    else next.set(each, !removed);
  }
  return next;
}
