// Each word's prominence and the boundary after it, measured in the audio (Suni et al. 2017; Talman et al. 2019).
import clamp from 'lodash-es/clamp.js';
import meanBy from 'lodash-es/meanBy.js';
import sortedIndexBy from 'lodash-es/sortedIndexBy.js';
import { FRAME_SECONDS } from '../core/audio/frames.js';
import { extentOf, frameAt, splitRuns } from '../core/audio/intervals.js';
import { InputError } from '../core/input-error.js';
import type { Speech } from '../core/parse/input.js';
import type { Span } from '../core/tree/tree.js';
import { type MeasuredSpeaker, measureSpeakers, type MeasureSpeakerOptions } from './measure-speakers.js';
import { rounded } from './rounded.js';
import { combineCues, type ProsodicSignals, type Passage } from './wavelet/combine.js';
import { type Scalogram, scalogramOf, wordStrengths } from './wavelet/scalogram.js';
import type { Interval, Timed } from '../core/time.js';

export interface WordProsodyOptions extends MeasureSpeakerOptions {
  /** Each speaker's phones, where an aligner gave them. Otherwise each word's are taken to be equally long. */
  readonly phones?: (speaker: string | null) => readonly Interval[];
}

export type ProsodyClass = 0 | 1 | 2;

/** The measures are null for a word that has no times, or no sound. */
export interface WordProsody extends Timed {
  readonly speaker: string | null;
  readonly word: string;
  readonly index: number;
  readonly prominence: number | null;
  /** The strength of the break after the word. */
  readonly boundary: number | null;
  readonly prominenceClass: ProsodyClass | null;
  readonly boundaryClass: ProsodyClass | null;
}

/** One speaker's speech between long pauses, with all that its measures came from. Samples are frames. */
export interface PassageProsody {
  readonly startSeconds: number;
  readonly words: readonly (WordProsody & Interval)[];
  readonly cues: ProsodicSignals;
  readonly scalogram: Scalogram;
}

/** Where classes 1 and 2 begin in the Helsinki Prosody Corpus. */
const PROMINENCE_STEPS = [0.4, 1.2] as const;
const BOUNDARY_STEPS = [0.8, 1.13] as const;

const PASSAGE_PAUSE_SECONDS = 1;
/** Keeps the scales on words where a file's intervals are really phones or whole sentences. */
const WORD_SECONDS = { min: 0.1, max: 1 };
const PHONES_PER_LETTER = 0.85;
const MIN_PHONE_FRAMES = 3;

const classOf = (value: number, steps: readonly number[]): ProsodyClass =>
  steps.filter((step) => value >= step).length as ProsodyClass;

function evenPhones(word: string, { start, end }: Span): Span[] {
  const byLetters = Math.round(word.replace(/[^\p{L}\p{N}]/gu, '').length * PHONES_PER_LETTER);
  const count = Math.max(1, Math.min(byLetters, Math.floor((end - start) / MIN_PHONE_FRAMES)));
  const edge = (step: number): number => start + ((end - start) * step) / count;
  return Array.from({ length: count }, (_, step) => ({ start: edge(step), end: edge(step + 1) }));
}

function passageOf(
  words: MeasuredSpeaker['words'],
  phones: readonly Interval[],
  frameCount: number,
): Passage {
  const extent = extentOf(words);
  const start = frameAt(extent.start);
  const end = clamp(frameAt(extent.end), start + 1, frameCount);
  const frame = (seconds: number): number => clamp(seconds / FRAME_SECONDS - start, 0, end - start);
  const inFrames = (unit: Interval): Span => ({ start: frame(unit.start), end: frame(unit.end) });
  const firstAfter = (seconds: number): number =>
    sortedIndexBy(phones, { start: seconds - FRAME_SECONDS / 2, end: 0 }, 'start');
  return {
    start,
    end,
    words: words.map(inFrames),
    phones: words.flatMap((word) => {
      const own = phones.slice(firstAfter(word.start), firstAfter(word.end));
      return own.length > 0 ? own.map(inFrames) : evenPhones(word.word, inFrames(word));
    }),
  };
}

function analyseSpeaker({ words, measured }: MeasuredSpeaker, phones: readonly Interval[]): PassageProsody[] {
  const runs = splitRuns(words, (pause) => pause > PASSAGE_PAUSE_SECONDS);
  const passages = runs.map((run) => passageOf(run, phones, measured.f0Hz.length));
  if (!passages.some(({ start, end }) => measured.f0Hz.subarray(start, end).some((hz) => hz > 0))) return [];
  const wordSeconds = clamp(
    meanBy(words, ({ start, end }) => end - start),
    WORD_SECONDS.min,
    WORD_SECONDS.max,
  );
  return combineCues(passages, measured).map((cues, p) => {
    const scalogram = scalogramOf(cues.combined, wordSeconds / FRAME_SECONDS);
    const strengths = wordStrengths(scalogram, passages[p].words);
    const rows = runs[p].map(({ speaker, word, index, start, end }, at) => {
      const prominence = rounded(strengths[at].prominence);
      // No trough can be followed past the end of speech, which is a full break.
      const boundary = rounded(
        Math.max(strengths[at].boundary, at === runs[p].length - 1 ? BOUNDARY_STEPS[1] : 0),
      );
      const classes = {
        prominenceClass: classOf(prominence, PROMINENCE_STEPS),
        boundaryClass: classOf(boundary, BOUNDARY_STEPS),
      };
      return { speaker, word, index, start, end, prominence, boundary, ...classes };
    });
    return { startSeconds: passages[p].start * FRAME_SECONDS, words: rows, cues, scalogram };
  });
}

/** `words` has every word of the input, in its order. `passages` come in time order, and are what is drawn. */
export async function measureWordProsody(
  speech: Speech,
  options: WordProsodyOptions,
): Promise<{ words: WordProsody[]; passages: PassageProsody[] }> {
  const { words, speakers } = await measureSpeakers(speech, options);
  const passages = speakers
    .flatMap((speaker) => analyseSpeaker(speaker, options.phones?.(speaker.words[0].speaker) ?? []))
    .sort((a, b) => a.startSeconds - b.startSeconds);
  if (passages.length === 0)
    throw new InputError('the recording has no voiced frames during these words', { file: options.file });

  const unknown = { prominence: null, boundary: null, prominenceClass: null, boundaryClass: null };
  const rows: WordProsody[] = words.map(({ speaker, word, index, start, end }) => ({
    speaker,
    word,
    index,
    start,
    end,
    ...unknown,
  }));
  for (const passage of passages)
    for (const row of passage.words)
      rows[row.index] = { ...row, start: words[row.index].start, end: words[row.index].end };
  return { words: rows, passages };
}
