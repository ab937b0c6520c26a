// Brings the edits of sentences back to the lines, turns or cues that their words came from.
import sortedLastIndexBy from 'lodash-es/sortedLastIndexBy.js';
import { closeGaps } from '../documents/edit-listings.js';
import { applySplices, type Splice } from '../documents/excerpt.js';
import type { Stretch } from '../documents/transcript.js';
import type { Part } from '../parse/pipeline.js';
import type { Edit, Sentence } from '../parse/sentence.js';
import { isBlank } from '../segment/tokenised-stretch.js';
import { applyEdits, respell } from './edits.js';
import { applyRemovals } from './removals.js';

/** All that the views of the edits need of a sentence. */
export interface SentenceEdits {
  /** Those of all its words. */
  readonly indexes: readonly number[];
  readonly edits: readonly Edit[];
}

export interface EditedStretch {
  readonly stretch: Stretch;
  /** The part of the transcript that it is in. */
  readonly part: Part;
  /** The `index` of its first word. */
  readonly firstIndex: number;
  readonly edits: readonly Edit[];
  /** Each word after the edits: `''` if it is removed. */
  readonly texts: readonly string[];
  /** The positions of the words that end a sentence. */
  readonly sentenceEnds: ReadonlySet<number>;
}

interface OpenStretch extends EditedStretch {
  readonly stretch: Part['stretches'][number];
  readonly edits: Edit[];
  readonly texts: string[];
  readonly sentenceEnds: Set<number>;
  missing: number;
}

/** A word of a stretch. */
type Slot = readonly [OpenStretch, position: number];

/** What a stretch holds just before its next sentence: the last word that stays, then sentences that went whole. */
interface Lead {
  readonly kept?: Slot;
  readonly gap: readonly Slot[];
}

/** A longer run of sentences with nothing left of them is mended as it stands. */
const MAX_GAP_WORDS = 100;

export class EditedStretches {
  private open: OpenStretch[] = [];
  private wordCount = 0;
  /** By the index of the word that comes next. */
  private readonly leads = new Map<number, Lead>();

  /** Each part comes before its sentences. */
  expect(part: Part): void {
    for (const stretch of part.stretches) {
      const texts = stretch.words.map(({ word }) => word.trim());
      const missing = stretch.words.every(isBlank) ? 0 : texts.length;
      this.open.push({
        stretch,
        part,
        firstIndex: this.wordCount,
        edits: [],
        texts,
        sentenceEnds: new Set(),
        missing,
      });
      this.wordCount += texts.length;
    }
  }

  /** Takes sentences in the order of their first words. Returns the further edits that join this one to those before. */
  add({ indexes, edits }: SentenceEdits): Edit[] {
    let slot: Slot | undefined;
    const slots = indexes.map((index) => (slot = this.find(index, slot?.[0])));
    for (const [open] of slots) open.missing--;
    const [last, position] = slots[slots.length - 1];
    last.sentenceEnds.add(position);
    this.apply(edits);

    const lead = this.leads.get(indexes[0]) ?? { gap: [] };
    this.leads.delete(indexes[0]);
    const kept = slots.filter(([open, at]) => open.texts[at] !== '');
    const gap = kept.length > 0 ? lead.gap : [...lead.gap, ...slots.filter((each) => writtenAt(each) !== '')];
    const next = last.firstIndex + position + 1;
    const goesOn = position + 1 < last.texts.length || last.stretch.continues;
    const waits = kept.length === 0 && goesOn && gap.length < MAX_GAP_WORDS && isWithinStretch(slots);
    if (goesOn) this.leads.set(next, waits ? { kept: lead.kept, gap } : { kept: kept.at(-1), gap: [] });
    if (waits || gap.length === 0) return [];
    const mends = mendGap(lead.kept, gap, kept);
    this.apply(mends);
    return mends;
  }

  /** The stretches that have become complete, in order. */
  take(): EditedStretch[] {
    const count = this.open.findIndex(({ missing }) => missing > 0);
    return this.open.splice(0, count < 0 ? this.open.length : count);
  }

  private apply(edits: readonly Edit[]): void {
    for (const edit of edits) {
      // Only a stream of bare words hands on a stretch in pieces, and nothing is written from those.
      if (edit.index < this.open[0].firstIndex) continue;
      const [open, position] = this.find(edit.index);
      open.texts[position] = edit.after;
      open.edits.push(edit);
    }
  }

  private find(index: number, likely?: OpenStretch): Slot {
    const open =
      likely && index < likely.firstIndex + likely.texts.length
        ? likely
        : this.open[
            sortedLastIndexBy<{ firstIndex: number }>(
              this.open,
              { firstIndex: index },
              (each) => each.firstIndex,
            ) - 1
          ];
    return [open, index - open.firstIndex];
  }
}

const writtenAt = ([{ stretch }, position]: Slot): string => stretch.words[position].word.trim();

const isWithinStretch = (slots: readonly Slot[]): boolean =>
  slots.every(([open]) => open === slots[slots.length - 1][0] || open.stretch.continues);

/** "Uh, | we left" may be two sentences to the model, and the first then leaves its capital to the second. */
function mendGap(before: Slot | undefined, gap: readonly Slot[], after: readonly Slot[]): Edit[] {
  const stays = ([{ texts }, position]: Slot) => ({ text: texts[position], removed: null }) as const;
  const slots = [...(before ? [before] : []), ...gap, ...after];
  const parts = slots.map((slot) =>
    gap.includes(slot) ? { text: writtenAt(slot), removed: 'filler' as const } : stays(slot),
  );
  const texts = applyRemovals(parts, { opensWrittenSentence: true, keepsComma: () => true });
  return slots.flatMap(([{ stretch, firstIndex }, position], at) =>
    parts[at].removed
      ? []
      : respell(
          { ...stretch.words[position], index: firstIndex + position },
          parts[at].text,
          texts[at],
          true,
        ),
  );
}

export const sentenceEditsOf = ({ words, edits }: Pick<Sentence, 'words' | 'edits'>): SentenceEdits => ({
  indexes: words.map(({ index }) => index),
  edits,
});

/** The sentence with these edits in place of its own, and with its clean text to match. */
export function withEdits(sentence: Sentence, edits: readonly Edit[]): Sentence {
  const texts = applyEdits(sentence.words, edits);
  const words = sentence.words.map((word, position) => ({ ...word, clean: texts[position] }));
  return { ...sentence, clean: texts.filter(Boolean).join(' '), words, edits };
}

/** Adds to each sentence the edits that join it to those before it. `stretches` has been told what to expect. */
export function joinSentences(sentences: readonly Sentence[], stretches: EditedStretches): Sentence[] {
  const joined = sentences.map((sentence) => {
    const mends = stretches.add(sentenceEditsOf(sentence));
    return mends.length > 0 ? withEdits(sentence, [...sentence.edits, ...mends]) : sentence;
  });
  stretches.take();
  return joined;
}

/** For a sentence whose neighbour has already gone out: it takes over the capital of one that was removed whole. */
export function joinToRemoved(removed: Sentence, sentence: Sentence): Sentence {
  const kept = sentence.words.filter(({ clean }) => clean !== '');
  const texts = applyRemovals(
    [
      ...removed.words.map(({ word }) => ({ text: word.trim(), removed: 'filler' as const })),
      ...kept.map(({ clean }) => ({ text: clean, removed: null })),
    ],
    { opensWrittenSentence: !removed.midSentence, keepsComma: () => true },
  ).slice(removed.words.length);
  const mends = kept.flatMap((word, position) => respell(word, word.clean, texts[position], true));
  return mends.length > 0 ? withEdits(sentence, [...sentence.edits, ...mends]) : sentence;
}

/** The stretch's speech after the edits, with the user's own spacing where the format keeps it. */
export function editedText({ stretch: { text, words }, texts, edits }: EditedStretch): string {
  if (text === undefined) return texts.filter(Boolean).join(' ');
  if (edits.length === 0) return text;
  const [removed, changed]: Splice[][] = [[], []];
  let to = 0;
  words.forEach(({ word }, position) => {
    const from = text.indexOf(word, to);
    to = from + word.length;
    if (texts[position] !== word)
      (texts[position] === '' ? removed : changed).push({ from, to, text: texts[position] });
  });
  return applySplices(text, changed.concat(closeGaps(text, removed)));
}

/** Each run of white space that holds a line break becomes `joint`. */
export function replaceLineBreaks(text: string, joint: string): string {
  if (!/[\r\n]/.test(text)) return text;
  return text.replace(/\s+/g, (space) => (/[\r\n]/.test(space) ? joint : space));
}
