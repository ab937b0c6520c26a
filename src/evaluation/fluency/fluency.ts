// Each speaker's fluency, from parsed sentences. docs/fluency.md defines the measures and gives their sources.
import mapValues from 'lodash-es/mapValues.js';
import sumBy from 'lodash-es/sumBy.js';
import { speakerKeyOf } from '../../core/documents/stretches.js';
import { InputError } from '../../core/input-error.js';
import type { RepairType } from '../../core/parse/repair-type.js';
import { isFiller, type Sentence, type SentenceWord } from '../../core/parse/sentence.js';
import { countClauses } from './clauses.js';
import { DEFAULT_PAUSE_LIMITS, isMeasured, type PauseLimits, timingOf } from './timing.js';

export type FluencyOptions = PauseLimits;

const REPAIR_KEYS = {
  partWordRepetition: 'part-word repetition',
  wordRepetition: 'word repetition',
  phraseRepetition: 'phrase repetition',
  revision: 'revision',
  restart: 'restart',
} as const satisfies Record<string, RepairType>;

export type DisfluencyKey = 'total' | 'filler' | keyof typeof REPAIR_KEYS;

/** A measure is null where there is nothing to divide by, as for rates without word times. */
export interface SpeakerFluency {
  readonly speaker: string | null;
  readonly channel?: number;
  /** All that were spoken, fillers and reparanda included. */
  readonly words: number;
  /** Without fillers and reparanda. */
  readonly fluentWords: number;
  /** Those with a fluent word. */
  readonly sentences: number;
  readonly counts: Readonly<Record<DisfluencyKey, number>>;
  readonly per100Words: Readonly<Record<DisfluencyKey, number | null>>;
  readonly speakingSeconds: number | null;
  /** Words a minute, with pauses and without. */
  readonly speechRate: number | null;
  readonly articulationRate: number | null;
  /** The same in syllables a second. */
  readonly syllableSpeechRate: number | null;
  readonly syllableArticulationRate: number | null;
  readonly pauses: number | null;
  readonly pausesPerMinute: number | null;
  readonly meanPauseSeconds: number | null;
  readonly meanSentenceWords: number | null;
  readonly meanSentenceClauses: number | null;
}

const ratio = (part: number, whole: number): number | null =>
  whole > 0 ? Math.round((1000 * part) / whole) / 1000 : null;

const isFluent = ({ disfluency }: SentenceWord): boolean => disfluency === null || disfluency === 'marker';

/** Noise marks and bare punctuation have no leaf, or stand alone in a sentence under the unknown tag. */
function spokenWordsOf({ words, leaves }: Sentence): SentenceWord[] {
  const isNoise = leaves.every(({ tag, word }) => tag === 'XX' && !/^[\p{L}\p{N}]/u.test(word));
  const spoken = new Set(isNoise ? [] : leaves.map(({ index }) => index));
  return words.filter(({ index }) => spoken.has(index));
}

function fluencyOfSpeaker(
  sentences: readonly Sentence[],
  othersStarts: readonly number[],
  limits: Required<FluencyOptions>,
): SpeakerFluency {
  const bySentence = sentences.map(spokenWordsOf);
  const words = bySentence.flat();
  const fluentWords = words.filter(isFluent).length;
  const sentenceCount = bySentence.filter((own) => own.some(isFluent)).length;
  const repairs = sentences.flatMap((sentence) => sentence.repairs);
  const filler = words.filter(isFiller).length;
  const counts = {
    total: filler + repairs.length,
    filler,
    ...mapValues(REPAIR_KEYS, (wanted) => repairs.filter(({ type }) => type === wanted).length),
  };
  const timing = timingOf(words, othersStarts, limits);
  const articulatingSeconds = timing.seconds - timing.pauseSeconds;
  const [{ speaker, channel }] = sentences;
  return {
    speaker,
    ...(channel !== undefined && { channel }),
    words: words.length,
    fluentWords,
    sentences: sentenceCount,
    counts,
    per100Words: mapValues(counts, (count) => ratio(100 * count, words.length)),
    speakingSeconds: timing.seconds > 0 ? ratio(timing.seconds, 1) : null,
    speechRate: ratio(60 * timing.words, timing.seconds),
    articulationRate: ratio(60 * timing.words, articulatingSeconds),
    syllableSpeechRate: ratio(timing.syllables, timing.seconds),
    syllableArticulationRate: ratio(timing.syllables, articulatingSeconds),
    pauses: timing.seconds > 0 ? timing.pauses : null,
    pausesPerMinute: ratio(60 * timing.pauses, timing.seconds),
    meanPauseSeconds: ratio(timing.pauseSeconds, timing.pauses),
    meanSentenceWords: ratio(fluentWords, sentenceCount),
    meanSentenceClauses: ratio(sumBy(sentences, countClauses), sentenceCount),
  };
}

export function checkedFluencyOptions(options: FluencyOptions): Required<FluencyOptions> {
  const { minPause = DEFAULT_PAUSE_LIMITS.minPause, maxPause = DEFAULT_PAUSE_LIMITS.maxPause } = options;
  if (!(minPause > 0 && maxPause >= minPause))
    throw new InputError('the shortest pause must be above 0 seconds, and no longer than the longest');
  return { minPause, maxPause };
}

/** The sentences are those of one conversation. Speakers come in the order in which they first talk. */
export function measureFluency(
  sentences: readonly Sentence[],
  options: FluencyOptions = {},
): SpeakerFluency[] {
  const checked = checkedFluencyOptions(options);
  const speakers = [...Map.groupBy(sentences, speakerKeyOf).values()];
  const starts = speakers
    .flatMap((own, speaker) =>
      own
        .flatMap(spokenWordsOf)
        .filter(isMeasured)
        .map(({ start }) => ({ start, speaker })),
    )
    .sort((a, b) => a.start - b.start);
  return speakers.map((own, speaker) => {
    const othersStarts = starts.filter((word) => word.speaker !== speaker).map(({ start }) => start);
    return fluencyOfSpeaker(own, othersStarts, checked);
  });
}
