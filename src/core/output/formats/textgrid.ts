// For each speaker, tiers of sentences, clean text, words, disfluencies and interruption points.
import groupBy from 'lodash-es/groupBy.js';
import { assemble } from '../assemble.js';
import type { Sentence, SentenceWord } from '../../parse/sentence.js';
import { placeInTime } from '../rows.js';
import { type LabelledInterval, type Tier, writeTextGrid } from '../textgrid.js';
import type { Writer } from '../writer.js';
import { wholeDocument } from './whole-document.js';

/** The whole transcript is held until its end, so this has no more than the tiers show. */
interface TierSentence extends Pick<Sentence, 'speaker' | 'channel' | 'clean' | 'repairs'> {
  readonly words: readonly Pick<SentenceWord, 'word' | 'index' | 'start' | 'end' | 'disfluency'>[];
}

function tiersOf(sentences: readonly TierSentence[]): Tier[] {
  const words = sentences.flatMap((sentence) => sentence.words).filter(({ word }) => word.trim() !== '');
  const times = placeInTime(words);
  const timeOf = new Map(words.map(({ index }, position) => [index, times[position]]));
  const labelled = (texts: readonly (string | null)[]): LabelledInterval[] =>
    texts.flatMap((text, position) => (text ? [{ ...times[position], text }] : []));
  const bySentence = (textOf: (sentence: TierSentence) => string): LabelledInterval[] =>
    sentences.map((sentence) => {
      const spans = sentence.words.flatMap(({ index }) => timeOf.get(index) ?? []);
      return { start: spans[0].start, end: spans[spans.length - 1].end, text: textOf(sentence) };
    });
  const points = sentences
    .flatMap(({ repairs }) => repairs)
    .map(({ interruption, repair }) => ({
      time: interruption.time ?? timeOf.get(interruption.after)?.end ?? 0,
      text: repair ? 'repair' : 'restart',
    }));
  return [
    {
      name: 'sentences',
      intervals: bySentence(({ words }) =>
        words
          .map(({ word }) => word.trim())
          .filter(Boolean)
          .join(' '),
      ),
    },
    { name: 'clean', intervals: bySentence(({ clean }) => clean) },
    { name: 'words', intervals: labelled(words.map(({ word }) => word.trim())) },
    { name: 'disfluencies', intervals: labelled(words.map(({ disfluency }) => disfluency)) },
    { name: 'interruptions', points },
  ];
}

function write(sentences: readonly TierSentence[]): string {
  const nameOf = ({ speaker, channel }: TierSentence): string => `${speaker ?? `channel ${channel ?? 0}`} - `;
  const speakers = Object.entries(groupBy(sentences, nameOf));
  if (speakers.length < 2) return writeTextGrid(tiersOf(sentences));
  return writeTextGrid(
    speakers.flatMap(([prefix, own]) => tiersOf(own).map((tier) => ({ ...tier, name: prefix + tier.name }))),
  );
}

export const writer: Writer<TierSentence> = {
  needsTrees: true,
  piece(analysed, options) {
    const { speaker, channel, clean, words, repairs } = assemble(analysed, options);
    const shown = words.map(({ word, index, start, end, disfluency }) => ({
      word,
      index,
      start,
      end,
      disfluency,
    }));
    return { speaker, channel, clean, words: shown, repairs };
  },
  open: () => wholeDocument(write),
};
