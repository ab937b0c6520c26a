// A tone for each word, by rule from its pitch. The labels are ToBI's, but no listener stands behind them.
import mean from 'lodash-es/mean.js';
import { quantiles } from '../statistics.js';
import type { Tone } from './tone.js';

/** In semitones. */
const MIN_FINAL_RISE = 2;
const MIN_MOVEMENT = 3;
/** From the speaker's median. */
const MARKED_LEVEL = 1;
const MIN_VOICED_FRAMES = 4;
/** The share of a word's voiced frames, at each end, that gives its first and last pitch. */
const EDGE_SHARE = 0.25;

/** `pitch` is the word's voiced frames, in semitones above the speaker's median. Null if a tone needs more of them. */
export function measuredTone(
  pitch: readonly number[],
  prominenceClass: number,
  endsPhrase: boolean,
): Tone | null {
  if (!endsPhrase && prominenceClass === 0) return 'unstressed';
  if (pitch.length < MIN_VOICED_FRAMES) return endsPhrase ? null : 'stressed';
  const edge = Math.ceil(EDGE_SHARE * pitch.length);
  const [first, last] = [mean(pitch.slice(0, edge)), mean(pitch.slice(-edge))];
  const [low, high] = quantiles(pitch, 0.1, 0.9);
  if (endsPhrase) {
    if (last - low >= MIN_FINAL_RISE && high - last < MIN_MOVEMENT) return 'LH%';
    return high >= MARKED_LEVEL ? 'HL%' : 'LL%';
  }
  if (first < 0 && last - first >= MIN_MOVEMENT) return 'L*+H';
  if (high >= MARKED_LEVEL) return 'H*';
  return prominenceClass === 2 && mean(pitch) <= -MARKED_LEVEL ? 'L*' : 'stressed';
}
