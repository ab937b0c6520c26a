// The three cues to prominence as unbroken signals, one sample a frame. Widths are in frames.
import mean from 'lodash-es/mean.js';
import type { Measurements } from '../../measure.js';
import { quantiles } from '../../statistics.js';
import type { Span } from '../../../tree/tree.js';
import { cleanPitch } from '../pitch-contour.js';
import { fillGaps, fillGapsSmoothly, forEachGap, smooth } from '../signal.js';

const REGISTER_WIDTH = 100;
/** The bottom of the range lies this many standard deviations below the local mean. */
const FLOOR_DEVIATIONS = 2.2;
/** In a gap, pitch covers two thirds of its way to the bottom of the range in this many frames. */
const SAG_FRAMES = 10;
/** Energy below 1 kHz is mostly the fundamental, which is as strong in a nasal as in a stressed vowel. */
const LOW_BAND_WEIGHT = 0.1;

/** F0 in Hz. Across an unvoiced gap it sags like a rope, so that a pause reads as a dip. NaN if none is voiced. */
export function pitchCue(f0Hz: Float32Array): Float64Array {
  const pitch = cleanPitch(f0Hz);
  const filled = fillGaps(pitch);
  const [lowest, low, high] = quantiles(filled, 0, 0.16, 0.84);
  const drop = (FLOOR_DEVIATIONS * (high - low)) / 2;
  const floor = smooth(filled, REGISTER_WIDTH).map((level) => Math.max(lowest, level - drop));
  forEachGap(pitch, (before, after) => {
    const fade = (frames: number): number => Math.exp(-frames / SAG_FRAMES);
    const rope = 2 * (after - before);
    const pull = (edge: number, distance: number): number =>
      ((pitch[edge] - floor[edge] || 0) * (fade(distance) - fade(rope - distance))) / (1 - fade(rope));
    for (let at = before + 1; at < after; at++)
      filled[at] = floor[at] + pull(before, at - before) + pull(after, after - at);
  });
  return smooth(filled, 3).map((semitones) => 2 ** (semitones / 12));
}

/** The cube root of the amplitude, which follows loudness, smoothed over closures and other short gaps. */
export function energyCue(
  { energyDb, lowShare, highShare }: Measurements,
  { start, end }: Span,
): Float64Array {
  const loudness = Float64Array.from(energyDb.subarray(start, end), (db, at) => {
    const share = highShare[start + at] + LOW_BAND_WEIGHT * lowShare[start + at];
    return (10 ** (db / 10) * share) ** (1 / 6);
  });
  return smooth(loudness, 9);
}

/** A curve through each unit's log duration at its middle. A pause counts as the shortest unit. */
export function durationCue(units: readonly Span[], frameCount: number): Float64Array {
  const lengths = units.map(({ start, end }) => Math.log(end - start + 0.5));
  const [shortest] = quantiles(lengths, 0);
  const knots = new Float64Array(frameCount).fill(NaN);
  units.forEach(({ start, end }, index) => {
    const previousEnd = units[index - 1]?.end ?? start;
    if (start - previousEnd > 1) knots[Math.floor((previousEnd + start) / 2)] = shortest;
    knots[Math.floor((start + end) / 2)] = lengths[index];
  });
  knots[0] = knots[frameCount - 1] = mean(lengths);
  return smooth(fillGapsSmoothly(knots), 10);
}
