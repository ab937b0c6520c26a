// The second half of Boersma's (1993) pitch tracker: the best path through every frame's candidates.
import { type CandidateFinder, VOICING_THRESHOLD } from './pitch-candidates.js';

const SILENCE_THRESHOLD = 0.03;
const OCTAVE_COST = 0.01;
const OCTAVE_JUMP_COST = 0.35;
const VOICING_CHANGE_COST = 0.14;
/** Octaves count from here whatever the range, so that `voicing` has one scale for every voice. */
const REFERENCE_HZ = 600;

/** The first candidate of every frame is "unvoiced". */
export const CANDIDATES = 7;

export interface PitchTrack {
  /** 0 where the frame is unvoiced. */
  readonly f0Hz: Float32Array;
  /** How periodic a voiced frame is, up to 1; 0 where it is unvoiced. */
  readonly voicing: Float32Array;
}

/** `CANDIDATES` places for each frame, and how many of them it fills. */
export interface Candidates {
  readonly octaves: Float32Array;
  readonly strengths: Float32Array;
  readonly counts: Uint8Array;
}

export const noCandidates = (frameCount: number): Candidates => ({
  octaves: new Float32Array(frameCount * CANDIDATES),
  strengths: new Float32Array(frameCount * CANDIDATES),
  counts: new Uint8Array(frameCount).fill(1),
});

/**
 * `level` is the frame's peak as a share of the recording's. Gives whether a candidate of `maxHeight` could outweigh
 * its quietness, and so whether its candidates are worth finding.
 */
export function addLevel(
  { strengths }: Candidates,
  frame: number,
  level: number,
  maxHeight: number,
): boolean {
  const quietness = Math.max(0, 2 - (level * (1 + VOICING_THRESHOLD)) / SILENCE_THRESHOLD);
  strengths[frame * CANDIDATES] = VOICING_THRESHOLD + quietness;
  return VOICING_THRESHOLD + quietness <= maxHeight + 2 * VOICING_CHANGE_COST;
}

/** Keeps the strongest of the `count` candidates that the finder holds. */
export function addCandidates(
  { strengths, octaves, counts }: Candidates,
  frame: number,
  { f0Hz, heights }: CandidateFinder,
  count: number,
): void {
  const first = frame * CANDIDATES;
  for (let candidate = 0; candidate < count; candidate++) {
    const octave = Math.log2(f0Hz[candidate] / REFERENCE_HZ);
    const strength = heights[candidate] + OCTAVE_COST * octave;
    let slot = first + counts[frame];
    if (counts[frame] < CANDIDATES) counts[frame]++;
    else {
      slot = first + 1;
      for (let other = slot; other < first + CANDIDATES; other++)
        if (strengths[other] < strengths[slot]) slot = other;
      if (strengths[slot] > strength) continue;
    }
    strengths[slot] = strength;
    octaves[slot] = octave;
  }
}

export function bestPath({ strengths, octaves, counts }: Candidates): PitchTrack {
  const frameCount = counts.length;
  const cameFrom = new Uint8Array(frameCount * CANDIDATES);
  let scores = new Float64Array(CANDIDATES);
  let previous = new Float64Array(CANDIDATES);
  for (let frame = 0; frame < frameCount; frame++) {
    [scores, previous] = [previous, scores];
    scores.fill(-Infinity);
    const first = frame * CANDIDATES;
    for (let to = 0; to < counts[frame]; to++) {
      let best = frame === 0 ? 0 : -Infinity;
      for (let from = 0; frame > 0 && from < counts[frame - 1]; from++) {
        let cost = from === to ? 0 : VOICING_CHANGE_COST;
        if (from > 0 && to > 0)
          cost = OCTAVE_JUMP_COST * Math.abs(octaves[first + to] - octaves[first - CANDIDATES + from]);
        if (previous[from] - cost <= best) continue;
        best = previous[from] - cost;
        cameFrom[first + to] = from;
      }
      scores[to] = best + strengths[first + to];
    }
  }
  const f0Hz = new Float32Array(frameCount);
  const voicing = new Float32Array(frameCount);
  let candidate = scores.indexOf(Math.max(...scores));
  for (let frame = frameCount - 1; frame >= 0; frame--) {
    const slot = frame * CANDIDATES + candidate;
    if (candidate > 0) {
      f0Hz[frame] = REFERENCE_HZ * 2 ** octaves[slot];
      voicing[frame] = strengths[slot];
    }
    candidate = cameFrom[slot];
  }
  return { f0Hz, voicing };
}
