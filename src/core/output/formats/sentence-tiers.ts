// A speaker's sentences as tiers, for TextGrid and ELAN.
import type { Prosody } from '../../audio/prosody/word-prosody.js';
import type { Analysed } from '../../parse/analyse.js';
import type { Sentence, SentenceWord } from '../../parse/sentence.js';
import { assemble } from '../assemble.js';
import { placeInTime } from '../rows.js';
import type { LabelledInterval, Tier } from '../textgrid.js';
import type { WriteOptions } from '../writer.js';

/** The whole transcript is held until its end, so this has no more than the tiers show. */
export interface TierSentence extends Pick<Sentence, 'speaker' | 'channel' | 'clean' | 'repairs'> {
  readonly words: readonly (Pick<SentenceWord, 'word' | 'index' | 'start' | 'end' | 'disfluency'> &
    Partial<Prosody>)[];
  /** Only beside prosody. */
  readonly tree?: string;
}

export function tierSentenceOf(analysed: Analysed, options: WriteOptions): TierSentence {
  const { speaker, channel, clean, words, repairs, tree } = assemble(analysed, options);
  const { prosody } = analysed.segment;
  const shown = words.map(({ word, index, start, end, disfluency }, at) => ({
    word,
    index,
    start,
    end,
    disfluency,
    ...prosody?.[at],
  }));
  return { speaker, channel, clean, words: shown, repairs, ...(prosody && { tree }) };
}

export interface SpeakerTiers {
  readonly speaker: string | null;
  /** Sentences, clean text, words, disfluencies and interruption points. */
  readonly main: readonly Tier[];
  /** The types of the repairs and, with prosody, the trees and each word's measures. */
  readonly further: readonly Tier[];
}

function tiersOf(sentences: readonly TierSentence[], prefix: string): SpeakerTiers {
  const words = sentences.flatMap((sentence) => sentence.words).filter(({ word }) => word.trim() !== '');
  const times = placeInTime(words);
  const timeOf = new Map(words.map(({ index }, position) => [index, times[position]]));
  const byWord = (
    name: string,
    labelOf: (word: (typeof words)[0]) => string | number | null | undefined,
  ): Tier => ({
    name: prefix + name,
    intervals: words.flatMap((word, position) => {
      const text = String(labelOf(word) ?? '');
      return text ? [{ ...times[position], text }] : [];
    }),
  });
  const over = (indices: readonly number[], text: string): LabelledInterval => {
    const spans = indices.flatMap((index) => timeOf.get(index) ?? []);
    return { start: spans[0].start, end: spans[spans.length - 1].end, text };
  };
  const bySentence = (name: string, textOf: (sentence: TierSentence) => string): Tier => ({
    name: prefix + name,
    intervals: sentences.map((sentence) =>
      over(
        sentence.words.map(({ index }) => index),
        textOf(sentence),
      ),
    ),
  });
  const repairs = sentences.flatMap((sentence) => sentence.repairs);
  const points = repairs.map(({ interruption, repair }) => ({
    time: interruption.time ?? timeOf.get(interruption.after)?.end ?? 0,
    text: repair ? 'repair' : 'restart',
  }));
  const main = [
    bySentence('sentences', (sentence) =>
      sentence.words
        .map(({ word }) => word.trim())
        .filter(Boolean)
        .join(' '),
    ),
    bySentence('clean', ({ clean }) => clean),
    byWord('words', ({ word }) => word.trim()),
    byWord('disfluencies', ({ disfluency }) => disfluency),
    { name: `${prefix}interruptions`, points },
  ];
  const further: Tier[] = [
    {
      name: `${prefix}repair types`,
      intervals: repairs.map(({ reparandum, type }) => over(reparandum, type)),
    },
  ];
  if (sentences.at(0)?.tree !== undefined)
    further.push(
      bySentence('trees', ({ tree = '' }) => tree),
      byWord('prominence', ({ prominence }) => prominence),
      byWord('boundary', ({ boundary }) => boundary),
      byWord('tones', ({ tone }) => tone),
    );
  return { speaker: sentences.at(0)?.speaker ?? null, main, further };
}

/** Where there are several speakers, each tier's name starts with its speaker's. */
export function tiersBySpeaker(sentences: readonly TierSentence[]): SpeakerTiers[] {
  const prefixOf = ({ speaker, channel }: TierSentence): string =>
    `${speaker ?? `channel ${channel ?? 0}`} - `;
  const speakers = [...Map.groupBy(sentences, prefixOf)];
  return speakers.length < 2
    ? [tiersOf(sentences, '')]
    : speakers.map(([prefix, own]) => tiersOf(own, prefix));
}
