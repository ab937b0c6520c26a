// F0 made fit for reading intonation from.
import { quantiles } from '../statistics.js';
import { fillGaps, smooth } from './signal.js';

/** Shorter runs of voiced frames are mostly noise that happened to look periodic. */
const MIN_VOICED_FRAMES = 3;
/** Consonants jolt the pitch where voicing starts or stops. A larger step there is not intonation. */
const MAX_EDGE_STEP_SEMITONES = 0.7;
/** How far below the median a voice may go. Lower frames are creak or halved pitch. */
const MAX_DROP_SEMITONES = 10;
/** Accents leap upwards more than downwards, so every limit is this much wider above. */
const HEADROOM = 1.5;
/** From wide to narrow: a window in frames, and how many semitones a frame may lie below its mean. */
const OUTLIER_PASSES = [
  [100, 11],
  [50, 9],
  [20, 6],
  [8, 3],
] as const;

function withoutBlips(pitch: Float64Array): Float64Array {
  const kept = pitch.slice();
  for (let end = 0, start = 0; end <= pitch.length; end++) {
    if (Number.isFinite(pitch[end])) continue;
    if (end - start < MIN_VOICED_FRAMES) kept.fill(NaN, start, end);
    else {
      if (Math.abs(pitch[start] - pitch[start + 1]) > MAX_EDGE_STEP_SEMITONES) kept[start] = NaN;
      if (Math.abs(pitch[end - 1] - pitch[end - 2]) > MAX_EDGE_STEP_SEMITONES) kept[end - 1] = NaN;
    }
    start = end + 1;
  }
  return kept;
}

/**
 * From Hz, with 0 for unvoiced frames, to semitones above 1 Hz, with NaN for unvoiced frames, octave errors
 * and stray blips. If any frame is voiced, at least one stays.
 */
export function cleanPitch(f0Hz: ArrayLike<number>): Float64Array {
  let pitch: Float64Array = Float64Array.from(f0Hz, (hz) => (hz > 0 ? 12 * Math.log2(hz) : NaN));
  const keep = (fewer: Float64Array): void => {
    if (fewer.some(Number.isFinite)) pitch = fewer;
  };
  const keepNear = (usual: (at: number) => number, limit: number): void =>
    keep(
      pitch.map((value, at) =>
        value > usual(at) + HEADROOM * limit || value < usual(at) - limit ? NaN : value,
      ),
    );

  keep(withoutBlips(pitch));
  const [median] = quantiles(pitch.filter(Number.isFinite), 0.5);
  keepNear(() => median, MAX_DROP_SEMITONES);
  for (const [width, limit] of OUTLIER_PASSES) {
    const usual = smooth(fillGaps(pitch), width);
    keepNear((at) => usual[at], limit);
  }
  return pitch;
}
