// From a passage's combined signal to each word's prominence and boundary, after Suni et al. (2017).
import range from 'lodash-es/range.js';
import type { Span } from '../../../tree/tree.js';
import { followLines, type Line, positionOf } from './lines.js';
import { PERIOD_PER_SCALE, SCALES_PER_OCTAVE, waveletTransform } from './transform.js';

export interface Scalogram {
  /** The transform at each scale, from fine to coarse. */
  readonly rows: readonly Float64Array[];
  /** The length of unit, in frames, that each row answers most to. */
  readonly unitFrames: readonly number[];
  /** Peaks start in the first row, and troughs in row `TROUGH_ROW`. */
  readonly peaks: readonly Line[];
  readonly troughs: readonly Line[];
}

export interface Strengths {
  readonly prominence: number;
  readonly boundary: number;
}

// Peaks run from two octaves finer than a word to one coarser; troughs from one finer to two coarser.
const OCTAVES = range(-2, 2, 1 / SCALES_PER_OCTAVE);
export const TROUGH_ROW = SCALES_PER_OCTAVE;
const PEAK_ROWS = 3 * SCALES_PER_OCTAVE;

/** The width of the fade by which a trough passes from one side of a word's peak to the other. */
const FADE_FRAMES = 2;
const FADE_LIMIT_FRAMES = 5 * FADE_FRAMES;

export function scalogramOf(signal: Float64Array, wordFrames: number): Scalogram {
  const unitFrames = OCTAVES.map((octave) => wordFrames * 2 ** octave);
  // A unit is one hump of the signal, which is half a period.
  const rows = waveletTransform(
    signal,
    unitFrames.map((frames) => (2 * frames) / PERIOD_PER_SCALE),
  );
  const reach = unitFrames.map((frames) => Math.sqrt(8 * frames));
  return {
    rows,
    unitFrames,
    peaks: followLines(rows.slice(0, PEAK_ROWS), reach, 1),
    troughs: followLines(rows.slice(TROUGH_ROW), reach.slice(TROUGH_ROW), -1),
  };
}

function strengthsByFrame(lines: readonly Line[], frameCount: number): Float64Array {
  const strengths = new Float64Array(frameCount);
  for (const line of lines)
    strengths[positionOf(line)] = Math.max(strengths[positionOf(line)], line.strength);
  return strengths;
}

/** A word has the strongest peak inside it, and the strongest trough between that peak and the next word's. */
export function wordStrengths({ rows, peaks, troughs }: Scalogram, words: readonly Span[]): Strengths[] {
  const [heights, depths] = [peaks, troughs].map((lines) => strengthsByFrame(lines, rows[0].length));
  const summits = words.map(({ start, end }) => {
    let summit = { at: (start + end) / 2, prominence: 0 };
    for (let at = Math.ceil(start); at < end; at++)
      if (heights[at] > summit.prominence) summit = { at, prominence: heights[at] };
    return summit;
  });
  // A trough in the middle of a weak word is shared by its two sides, so that a few milliseconds decide nothing.
  const fade = (frames: number): number => 1 / (1 + Math.exp(-frames / FADE_FRAMES));
  return summits.map(({ at: from, prominence }, index) => {
    const to = summits[index + 1]?.at ?? depths.length;
    let boundary = 0;
    for (let at = Math.ceil(from - FADE_LIMIT_FRAMES); at < to + FADE_LIMIT_FRAMES; at++)
      if (depths[at] > 0) boundary = Math.max(boundary, depths[at] * fade(at - from) * fade(to - at));
    return { prominence, boundary };
  });
}
