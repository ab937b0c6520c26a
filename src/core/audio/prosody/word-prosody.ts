// Each word's prominence, boundary and tone. `parse --prosody` and the single tools all get them here.
import { speakerKeyOf } from '../../documents/stretches.js';
import type { SpeakerPhones } from '../../documents/transcript.js';
import { type Interval, pauseBetween, type Timed } from '../../time.js';
import { frameAt, isTimed } from '../intervals.js';
import type { Measurements } from '../measure.js';
import { speakerNorms } from '../normalise.js';
import { measuredTone } from './measured-tones.js';
import { type MeasuredPassage, measurePassages } from './passages.js';
import { cleanPitch } from './pitch-contour.js';
import { rounded } from './rounded.js';
import type { Tone } from './tone.js';

export type ProsodyClass = 0 | 1 | 2;

/** All are null for a word that has no times, or no sound. */
export interface Prosody {
  readonly prominence: number | null;
  /** The strength of the break after the word. */
  readonly boundary: number | null;
  readonly prominenceClass: ProsodyClass | null;
  readonly boundaryClass: ProsodyClass | null;
  readonly tone: Tone | null;
  /** Seconds until the speaker's next word. */
  readonly pause: number | null;
}

export interface WordToMeasure extends Timed {
  readonly word: string;
  readonly index: number;
  readonly estimated?: true;
  readonly isFiller: boolean;
}

export interface SentenceToMeasure {
  readonly speaker: string | null;
  readonly channel?: number;
  /** The speaker's channel, if it is of use. */
  readonly measured?: Measurements;
  readonly words: readonly WordToMeasure[];
}

export type PassageProsody = MeasuredPassage<
  Pick<SentenceToMeasure, 'speaker'> & Pick<WordToMeasure, 'word' | 'index'> & Interval & Prosody
>;

export interface MeasuredProsody {
  /** For each sentence, that of each word. */
  readonly sentences: readonly (readonly Prosody[])[];
  /** In time order, without fillers. */
  readonly passages: PassageProsody[];
}

export const NO_PROSODY: Prosody = {
  prominence: null,
  boundary: null,
  prominenceClass: null,
  boundaryClass: null,
  tone: null,
  pause: null,
};

/** Where classes 1 and 2 begin in the Helsinki Prosody Corpus (Talman et al. 2019). */
const PROMINENCE_STEPS = [0.4, 1.2] as const;
const BOUNDARY_STEPS = [0.8, 1.13] as const;

const MIN_PAUSE_SECONDS = 0.1;

const classOf = (value: number, steps: readonly number[]): ProsodyClass =>
  steps.filter((step) => value >= step).length as ProsodyClass;

/** Fills in `found`, by word index, for the sentences of one speaker. */
function measureSpeaker(
  sentences: readonly SentenceToMeasure[],
  phones: readonly SpeakerPhones[],
  found: Map<number, Prosody>,
): PassageProsody[] {
  const [{ speaker, measured }] = sentences;
  if (!measured) return [];
  const isHeard = (word: WordToMeasure): word is WordToMeasure & Interval =>
    isTimed(word) && !word.estimated && frameAt(word.start) < measured.f0Hz.length;
  const said = sentences
    .flatMap(({ words }) => words)
    .filter((word) => isTimed(word) || /[\p{L}\p{N}]/u.test(word.word));
  const pauses = new Map(said.map((word, at) => [word.index, pauseBetween(word, said[at + 1])]));
  const heard = said.filter(isHeard).sort((a, b) => a.start - b.start);
  // A filler is long, so it would outweigh every accent. It is measured as the pause that it fills.
  const spoken = heard.filter(({ isFiller }) => !isFiller);
  const lastWords = new Set(
    sentences.map(({ words }) => words.findLast((word) => isHeard(word) && !word.isFiller)?.index),
  );
  const medianPitch = 12 * Math.log2(speakerNorms(measured, spoken).medianF0Hz);

  const ownPhones = phones.find((one) => one.speaker === speaker)?.intervals ?? [];
  const passages = measurePassages(spoken, ownPhones, measured).map((passage) => {
    const first = frameAt(passage.startSeconds);
    const pitch = cleanPitch(measured.f0Hz.subarray(first, first + passage.cues.pitch.length));
    const words = passage.words.map(({ word, index, start, end, ...strengths }, at) => {
      const prominence = rounded(strengths.prominence);
      // No trough can be followed past the end of speech, which is a full break.
      const boundary = rounded(
        Math.max(strengths.boundary, at === passage.words.length - 1 ? BOUNDARY_STEPS[1] : 0),
      );
      const [prominenceClass, boundaryClass] = [
        classOf(prominence, PROMINENCE_STEPS),
        classOf(boundary, BOUNDARY_STEPS),
      ];
      const voiced = [...pitch.subarray(frameAt(start) - first, frameAt(end) - first)].filter(
        Number.isFinite,
      );
      const pause = pauses.get(index) ?? null;
      // A trough in a short weak word may fall on either side of it, so there only a pause shows the end.
      const endsPhrase =
        lastWords.has(index) ||
        (boundaryClass === 2 && (prominenceClass > 0 || (pause ?? 0) >= MIN_PAUSE_SECONDS));
      const tone = measuredTone(
        voiced.map((value) => value - medianPitch),
        prominenceClass,
        endsPhrase,
      );
      const prosody = {
        prominence,
        boundary,
        prominenceClass,
        boundaryClass,
        tone,
        pause,
      };
      found.set(index, prosody);
      return { speaker, word, index, start, end, ...prosody };
    });
    return { ...passage, words };
  });

  heard.forEach(({ index, isFiller }, at) => {
    if (!isFiller) return;
    const { boundary = 0, boundaryClass = 0 } = found.get(heard[at - 1]?.index) ?? {};
    const pause = pauses.get(index) ?? null;
    found.set(index, {
      prominence: 0,
      boundary,
      prominenceClass: 0,
      boundaryClass,
      tone: 'unstressed',
      pause,
    });
  });
  return passages;
}

/**
 * The sentences are all those of one recording, since each speaker's measures share one scale.
 * Without `phones`, each word's are taken to be equally long.
 */
export function measureProsody(
  sentences: readonly SentenceToMeasure[],
  phones: readonly SpeakerPhones[] = [],
): MeasuredProsody {
  const found = new Map<number, Prosody>();
  const passages = [...Map.groupBy(sentences, speakerKeyOf).values()]
    .flatMap((own) => measureSpeaker(own, phones, found))
    .sort((a, b) => a.startSeconds - b.startSeconds);
  return {
    sentences: sentences.map(({ words }) => words.map(({ index }) => found.get(index) ?? NO_PROSODY)),
    passages,
  };
}
