// Pitch, energy and duration joined into the one signal that is transformed.
import type { Measurements } from '../../measure.js';
import { quantiles } from '../../statistics.js';
import type { Span } from '../../../tree/tree.js';
import { smooth } from '../signal.js';
import { durationCue, energyCue, pitchCue } from './cues.js';

/** Speech with no long pause, in frames of the recording. Its words and phones count from its own start. */
export interface Passage extends Span {
  readonly words: readonly Span[];
  readonly phones: readonly Span[];
}

export interface ProsodicSignals {
  /** From 0 to about 1, across the speaker's range. */
  readonly pitch: Float64Array;
  readonly energy: Float64Array;
  readonly duration: Float64Array;
  /** Their product without its slow drift, in standard deviations. */
  readonly combined: Float64Array;
}

const ENERGY_EXPONENT = 0.5;
/** A cue at the bottom of its range still lets the others through. */
const CUE_FLOOR = 0.03;
/** The share of frames at each end of a range that is ignored, so that one shout does not flatten the rest. */
const TAIL = 0.005;
const DRIFT_FRAMES = 400;
/** A signal that varies less than this is flat, but for rounding. */
const FLAT = 1e-5;

function joined(signals: readonly Float64Array[]): Float64Array {
  const all = new Float64Array(signals.reduce((sum, { length }) => sum + length, 0));
  signals.reduce((offset, signal) => (all.set(signal, offset), offset + signal.length), 0);
  return all.filter(Number.isFinite);
}

/** What is flat or unknown, such as the pitch of a whispered passage, is put in the middle. */
function toUnitRange(signals: readonly Float64Array[]): Float64Array[] {
  const [low, high] = quantiles(joined(signals), TAIL, 1 - TAIL);
  const rescale = (value: number): number =>
    high - low > FLAT && Number.isFinite(value) ? Math.max(0, (value - low) / (high - low)) + CUE_FLOOR : 0.5;
  return signals.map((signal) => signal.map(rescale));
}

function standardise(signals: readonly Float64Array[]): Float64Array[] {
  const all = joined(signals);
  const mean = all.reduce((sum, value) => sum + value, 0) / all.length;
  const deviation = Math.sqrt(all.reduce((sum, value) => sum + (value - mean) ** 2, 0) / all.length);
  return signals.map((signal) => signal.map((value) => (deviation > FLAT ? (value - mean) / deviation : 0)));
}

/** The passages are one speaker's, and share one scale, so that values compare across a whole recording. */
export function combineCues(passages: readonly Passage[], measured: Measurements): ProsodicSignals[] {
  const pitch = toUnitRange(passages.map(({ start, end }) => pitchCue(measured.f0Hz.subarray(start, end))));
  const energy = toUnitRange(passages.map((passage) => energyCue(measured, passage)));
  const [words, phones] = (['words', 'phones'] as const).map((tier) =>
    standardise(passages.map((passage) => durationCue(passage[tier], passage.end - passage.start))),
  );
  const duration = toUnitRange(words.map((signal, p) => signal.map((value, at) => value + phones[p][at])));
  const combined = standardise(
    pitch.map((signal, p) => {
      const product = signal.map((value, at) => value * energy[p][at] ** ENERGY_EXPONENT * duration[p][at]);
      return smooth(product, DRIFT_FRAMES).map((drift, at) => product[at] - drift);
    }),
  );
  return passages.map((_, p) => ({
    pitch: pitch[p],
    energy: energy[p],
    duration: duration[p],
    combined: combined[p],
  }));
}
