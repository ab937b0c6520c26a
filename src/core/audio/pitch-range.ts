// A voice's pitch range, from a first look at some of its frames with a range wide enough for any voice.
import { CandidateFinder, DEFAULT_RANGE, type PitchRange } from './pitch-candidates.js';
import { checkPitchOptions, PITCH_LIMITS, type PitchOptions } from './pitch-options.js';
import { quantiles } from './statistics.js';

const ANY_VOICE: PitchRange = { floorHz: 35, ceilingHz: 1200 };

/** Neighbouring frames tell the same, so a short clip has every third surveyed, and a long recording a small share. */
const SURVEY = { minStep: 3, usualFrames: 120, minShare: 0.005 };
/** Only frames this periodic are believed. */
const MIN_HEIGHT = 0.55;
/** Every multiple of the period is a peak too, and here no path settles which is right, so short ones are favoured. */
const OCTAVE_COST = 0.06;
/** A formant has stopped ringing after one period of this pitch. */
const RINGING_HZ = 200;
const MIN_VOICED_FRAMES = 5;

/** Has the finder find the candidates of a frame, and gives their number. */
type CandidatesAt = (frame: number, finder: CandidateFinder) => number;

/** A formant rings like a high pitch, but dies away. So a short period is judged by a multiple of it. */
function lastingHeight({ f0Hz, heights }: CandidateFinder, count: number, at: number): number {
  const multiple = Math.ceil(f0Hz[at] / RINGING_HZ);
  for (let other = at; other < count; other++)
    if (Math.abs(f0Hz[at] / f0Hz[other] - multiple) < 0.25) return Math.min(heights[at], heights[other]);
  return 0;
}

function surveyPitch(frames: readonly number[], candidatesAt: CandidatesAt): number[] {
  const finder = new CandidateFinder(ANY_VOICE);
  const count = Math.min(
    frames.length / SURVEY.minStep,
    Math.max(SURVEY.usualFrames, SURVEY.minShare * frames.length),
  );
  const found: number[] = [];
  for (let step = 0; step < count; step++) {
    let best = { f0Hz: 0, height: 0, strength: -Infinity };
    const candidates = candidatesAt(frames[Math.floor((step * frames.length) / count)], finder);
    for (let at = 0; at < candidates; at++) {
      const [f0Hz, height] = [finder.f0Hz[at], lastingHeight(finder, candidates, at)];
      const strength = height + OCTAVE_COST * Math.log2(f0Hz);
      if (strength > best.strength) best = { f0Hz, height, strength };
    }
    if (best.height >= MIN_HEIGHT) found.push(best.f0Hz);
  }
  return found;
}

/** After Hirst (2011), with room left for a lower second speaker who is heard a tenth of the time. */
function rangeAround(pitches: readonly number[]): PitchRange {
  if (pitches.length < MIN_VOICED_FRAMES) return DEFAULT_RANGE;
  const [decile, low, high] = quantiles(pitches, 0.1, 0.25, 0.75);
  const floorHz = Math.min(0.75 * low, Math.max(DEFAULT_RANGE.floorHz, 0.65 * decile));
  return {
    floorHz: Math.max(ANY_VOICE.floorHz, floorHz),
    ceilingHz: Math.min(PITCH_LIMITS.ceilingHz, 2.5 * high),
  };
}

/** `frames` are those in which the voice is loud. What the options give is kept, and the rest fitted to it. */
export function findPitchRange(
  frames: readonly number[],
  candidatesAt: CandidatesAt,
  options: PitchOptions,
): PitchRange {
  checkPitchOptions(options);
  const { pitchFloor, pitchCeiling } = options;
  if (pitchFloor && pitchCeiling) return { floorHz: pitchFloor, ceilingHz: pitchCeiling };
  const { floorHz, ceilingHz } = rangeAround(surveyPitch(frames, candidatesAt));
  if (pitchFloor)
    return {
      floorHz: pitchFloor,
      ceilingHz: Math.min(PITCH_LIMITS.ceilingHz, Math.max(ceilingHz, 2 * pitchFloor)),
    };
  if (pitchCeiling) return { floorHz: Math.min(floorHz, pitchCeiling / 2), ceilingHz: pitchCeiling };
  return { floorHz, ceilingHz };
}
