// One speaker's prominences and boundaries, by the wavelet method of Suni et al. (2017).
import clamp from 'lodash-es/clamp.js';
import meanBy from 'lodash-es/meanBy.js';
import sortedIndexBy from 'lodash-es/sortedIndexBy.js';
import type { Interval } from '../../time.js';
import type { Span } from '../../tree/tree.js';
import { FRAME_SECONDS } from '../frames.js';
import { extentOf, frameAt, splitRuns } from '../intervals.js';
import type { Measurements } from '../measure.js';
import { combineCues, type Passage, type ProsodicSignals } from './wavelet/combine.js';
import { type Scalogram, scalogramOf, type Strengths, wordStrengths } from './wavelet/scalogram.js';

export interface HeardWord extends Interval {
  readonly word: string;
}

/** One speaker's speech between long pauses, with all that its measures came from. Samples are frames. */
export interface MeasuredPassage<Word> {
  readonly startSeconds: number;
  readonly words: readonly Word[];
  readonly cues: ProsodicSignals;
  readonly scalogram: Scalogram;
}

const PASSAGE_PAUSE_SECONDS = 1;
/** Keeps the scales on words where a file's intervals are really phones or whole sentences. */
const WORD_SECONDS = { min: 0.1, max: 1 };
const PHONES_PER_LETTER = 0.85;
const MIN_PHONE_FRAMES = 3;

function evenPhones(word: string, { start, end }: Span): Span[] {
  const byLetters = Math.round(word.replace(/[^\p{L}\p{N}]/gu, '').length * PHONES_PER_LETTER);
  const count = Math.max(1, Math.min(byLetters, Math.floor((end - start) / MIN_PHONE_FRAMES)));
  const edge = (step: number): number => start + ((end - start) * step) / count;
  return Array.from({ length: count }, (_, step) => ({ start: edge(step), end: edge(step + 1) }));
}

function passageOf(words: readonly HeardWord[], phones: readonly Interval[], frameCount: number): Passage {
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

/** The words and phones come by start. There are no passages if no frame of theirs is voiced. */
export function measurePassages<Word extends HeardWord>(
  words: readonly Word[],
  phones: readonly Interval[],
  measured: Measurements,
): MeasuredPassage<Word & Strengths>[] {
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
    const rows = runs[p].map((word, at) => ({ ...word, ...strengths[at] }));
    return { startSeconds: passages[p].start * FRAME_SECONDS, words: rows, cues, scalogram };
  });
}
