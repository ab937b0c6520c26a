// Frames for a corpus that gives F0 and intensity for each syllable, and no audio.
import { FRAME_SECONDS, type Frames } from '../../../core/audio/frames.js';
import { frameAt } from '../../../core/audio/intervals.js';
import type { Measurements } from '../../../core/audio/measure.js';
import { speakerNorms, normaliseFrames } from '../../../core/audio/normalise.js';
import { quantiles } from '../../../core/audio/statistics.js';
import type { Syllable } from '../conllu.js';

const SILENCE_BELOW_SPEECH_DB = 40;
/** Silence after the last syllable, so that the last sentence ends as the others do. */
const TAIL_SECONDS = 1;

/**
 * One speaker's measurements. Within a syllable, intensity is level and F0 is a straight line through its
 * mean, with the slope of its contour code. There is no spectrum, so the two band shares are constant.
 */
export function measurementsOfSyllables(syllables: readonly Syllable[]): Measurements {
  const frameCount = frameAt(syllables.reduce((last, { end }) => Math.max(last, end), 0) + TAIL_SECONDS);
  const filled = (value: number): Float32Array => new Float32Array(frameCount).fill(value);
  const usualDb =
    quantiles(Float32Array.from(syllables.flatMap(({ meanIntensityDb }) => meanIntensityDb ?? [])), 0.5)[0] ||
    0;
  const [f0Hz, voicing, energyDb] = [filled(0), filled(0), filled(usualDb - SILENCE_BELOW_SPEECH_DB)];
  for (const { start, end, meanF0Hz, meanIntensityDb, riseSemitones } of syllables) {
    for (let frame = frameAt(start); frame < frameAt(end); frame++) {
      energyDb[frame] = meanIntensityDb ?? usualDb;
      if (meanF0Hz === null) continue;
      const fromMiddle = (frame * FRAME_SECONDS - start) / (end - start) - 0.5;
      f0Hz[frame] = meanF0Hz * 2 ** ((riseSemitones * fromMiddle) / 12);
      voicing[frame] = 1;
    }
  }
  return {
    f0Hz,
    voicing,
    energyDb,
    wideEnergyDb: energyDb,
    lowShare: filled(0.5),
    highShare: filled(0.5),
  };
}

export function framesOfSyllables(syllables: readonly Syllable[]): Frames {
  const measured = measurementsOfSyllables(syllables);
  return normaliseFrames(measured, speakerNorms(measured, syllables));
}
