import clamp from 'lodash-es/clamp.js';
import { FRAME_SECONDS, FRAME_VALUES, type Frames } from './frames.js';
import { frameAt, framesWithin } from './intervals.js';
import type { Measurements } from './measure.js';
import { quantiles } from './statistics.js';
import type { Interval } from '../time.js';

/** What is usual for a voice. Medians and quartiles, because octave errors and bangs would sway means. */
export interface SpeakerNorms {
  readonly medianF0Hz: number;
  /** The standard deviation that a normal distribution with the same quartiles has. */
  readonly spreadOctaves: number;
  readonly loudDb: number;
  readonly lowShare: number;
  readonly highShare: number;
}

const MIN_SPREAD_OCTAVES = 0.1;
const DB_PER_UNIT = 20;
/** Pitch is carried across shorter gaps, as across a consonant. In longer ones it is the speaker's median. */
const MAX_BRIDGED_FRAMES = 25;

/** The voice heard in `speech`, or in the whole channel if that holds no frame. */
export function speakerNorms(measured: Measurements, speech: readonly Interval[] = []): SpeakerNorms {
  const spoken = framesWithin(speech, measured.f0Hz.length);
  if (!spoken.includes(1)) spoken.fill(1);
  const voiced = (values: Float32Array): Float32Array =>
    values.filter((_, frame) => spoken[frame] && measured.f0Hz[frame] > 0);
  const [low, medianF0Hz, high] = quantiles(voiced(measured.f0Hz), 0.25, 0.5, 0.75);
  const spokenDb = measured.energyDb.filter((_, frame) => spoken[frame]);
  // The second values serve a recording with no voiced frame.
  return {
    medianF0Hz: medianF0Hz || 150,
    spreadOctaves: Math.max(MIN_SPREAD_OCTAVES, Math.log2(high / low) / 1.349 || 0),
    loudDb: quantiles(spokenDb, 0.99)[0] || 0,
    lowShare: quantiles(voiced(measured.lowShare), 0.5)[0] || 0.5,
    highShare: quantiles(voiced(measured.highShare), 0.5)[0] || 0.5,
  };
}

function pitchContour(f0Hz: Float32Array, norms: SpeakerNorms): Float32Array {
  const contour = new Float32Array(f0Hz.length);
  let lastVoiced = -Infinity;
  for (let frame = 0; frame < f0Hz.length; frame++) {
    if (f0Hz[frame] === 0) continue;
    contour[frame] = clamp(Math.log2(f0Hz[frame] / norms.medianF0Hz) / norms.spreadOctaves, -4, 4);
    const gap = frame - lastVoiced;
    for (let step = 1; step < gap && gap <= MAX_BRIDGED_FRAMES; step++)
      contour[frame - step] = contour[frame] + ((contour[lastVoiced] - contour[frame]) * step) / gap;
    lastVoiced = frame;
  }
  return contour;
}

/** A channel's frames, or a part of them, as the model reads them for one speaker. */
export function normaliseFrames(
  measured: Measurements,
  norms: SpeakerNorms = speakerNorms(measured),
  part?: Interval,
): Frames {
  const first = frameAt(part?.start ?? 0);
  const [f0Hz, voicing, energyDb, lowShare, highShare] = (
    ['f0Hz', 'voicing', 'energyDb', 'lowShare', 'highShare'] as const
  ).map((name) => measured[name].subarray(first, part && frameAt(part.end)));
  const contour = pitchContour(f0Hz, norms);
  const values = new Float32Array(f0Hz.length * FRAME_VALUES.length);
  for (let frame = 0, at = 0; frame < f0Hz.length; frame++) {
    const sustained = f0Hz[frame - 1] > 0 && f0Hz[frame + 1] > 0;
    values[at++] = voicing[frame];
    values[at++] = contour[frame];
    values[at++] = sustained ? clamp(3 * (contour[frame + 1] - contour[frame - 1]), -3, 3) : 0;
    values[at++] = clamp((energyDb[frame] - norms.loudDb) / DB_PER_UNIT, -3, 1);
    values[at++] = clamp(Math.log(lowShare[frame] / norms.lowShare) / 2, -3, 3);
    values[at++] = clamp(Math.log(highShare[frame] / norms.highShare) / 2, -3, 3);
  }
  return { startSeconds: first * FRAME_SECONDS, values };
}
