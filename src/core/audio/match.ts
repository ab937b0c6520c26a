// Whether timed words can belong to a recording, judged with no model. Every measure is a share or a mean, so that
// a recording played twice is judged as it is once.
import clamp from 'lodash-es/clamp.js';
import mean from 'lodash-es/mean.js';
import meanBy from 'lodash-es/meanBy.js';
import range from 'lodash-es/range.js';
import { frameAt, framesWithin } from './intervals.js';
import type { Measurements } from './measure.js';
import { noiseDbOf, soundingFrames } from './sound.js';
import { quantiles } from './statistics.js';
import type { Interval } from '../time.js';

export type Match = 'good' | 'doubtful' | 'wrong';

const MIN_SOUNDING_IN_WORDS = 0.45;
const MIN_VOICED_IN_WORDS = 0.02;

/** The times are believed if they fit the sound this many standard deviations better than they do when shifted. */
const CLEAR_FIT = 2.1;
const NEAR_SHIFTS = range(-5, 6);
const FAR_SHIFTS = range(30, 1500, 13).flatMap((frames) => [frames, -frames]);
const LEVEL_RANGE_DB = 40;
const VOICED_BONUS = 0.5;

/** A word is silent if less than this share of it sounds. */
const SILENT_WORD = { minSeconds: 0.05, sounding: 0.2, doubtfulShare: 0.04, wrongShare: 0.2 };
/** A word is faint if its peak is less than this far up from the noise to the loudest speech. */
const FAINT_WORD = { minSeconds: 0.15, level: 0.35, doubtfulShare: 0.02 };
/** Voiced frames this loud are speech. It is stray if much of it lies outside the words, and as densely as inside. */
const STRAY_SPEECH = { level: 0.6, doubtfulShare: 0.1, density: 0.55, marginSeconds: 0.05 };

const framesOf = <Values extends Uint8Array | Float32Array>(
  values: Values,
  { start, end }: Interval,
): Values => values.subarray(frameAt(start), frameAt(end)) as Values;

/** The share of the interval's frames that are not 0. */
function shareIn(values: Uint8Array | Float32Array, interval: Interval): number {
  const frames = framesOf(values, interval);
  return frames.filter(Boolean).length / frames.length;
}

const lasting = (words: readonly Interval[], seconds: number): Interval[] =>
  words.filter(({ start, end }) => end - start > seconds);

/** Whether one speaker's words sound at all. They do not if, say, only the other side of a call was recorded. */
export function isAudible(measured: Measurements, words: readonly Interval[]): boolean {
  const sounding = soundingFrames(measured, words);
  const heard = words.filter((word) => framesOf(sounding, word).length > 0);
  const share = (values: Uint8Array | Float32Array): number => meanBy(heard, (word) => shareIn(values, word));
  return !(share(sounding) < MIN_SOUNDING_IN_WORDS || share(measured.f0Hz) < MIN_VOICED_IN_WORDS);
}

/** How much louder and more voiced the words are, most of all in their middles, than they would be at other times. */
function fitOfTimes({ energyDb, f0Hz }: Measurements, words: readonly Interval[]): number {
  const [topDb] = quantiles(energyDb, 0.99);
  const { length } = energyDb;
  const sums = new Float64Array(length + 1);
  for (let frame = 0; frame < length; frame++) {
    const level = clamp(1 + (energyDb[frame] - topDb) / LEVEL_RANGE_DB, 0, 1);
    sums[frame + 1] = sums[frame] + level + (f0Hz[frame] > 0 ? VOICED_BONUS : 0);
  }
  // A shift wraps round the end of the recording.
  const sumUpTo = (frame: number): number => {
    const turns = Math.floor(frame / length);
    return turns * sums[length] + sums[frame - turns * length];
  };
  const spans = words.flatMap(({ start, end }) =>
    [0, (end - start) / 5].map((edge) => [frameAt(start + edge), frameAt(end - edge)]),
  );
  const fitAt = (shift: number): number =>
    spans.reduce((sum, [first, end]) => sum + sumUpTo(end + shift) - sumUpTo(first + shift), 0);
  const chance = FAR_SHIFTS.map(fitAt);
  const usual = mean(chance);
  return (
    (Math.max(...NEAR_SHIFTS.map(fitAt)) - usual) / Math.sqrt(meanBy(chance, (fit) => (fit - usual) ** 2))
  );
}

/** Whether there is as much speech between the words as in them. `levels` run from 0 for noise to 1. */
function hasStraySpeech(f0Hz: Float32Array, levels: Float32Array, words: readonly Interval[]): boolean {
  const { marginSeconds, level, doubtfulShare, density } = STRAY_SPEECH;
  const widened = words.map(({ start, end }) => ({ start: start - marginSeconds, end: end + marginSeconds }));
  const inWords = framesWithin(widened, f0Hz.length);
  const [outside, inside] = [0, 1].map(() => ({ frames: 0, voiced: 0, loud: 0 }));
  f0Hz.forEach((hz, frame) => {
    const side = inWords[frame] ? inside : outside;
    side.frames++;
    side.voiced += Number(hz > 0);
    side.loud += Number(hz > 0 && levels[frame] > level);
  });
  return (
    outside.loud > doubtfulShare * (outside.loud + inside.loud) &&
    outside.voiced / outside.frames > (density * inside.voiced) / inside.frames
  );
}

/**
 * `own` are the words of the speakers on this channel, and `all` everyone's. Times that fit no better than by chance
 * may still be right, as in a short clip with no pause, so something in the sound must also speak against them.
 */
export function matchOf(measured: Measurements, own: readonly Interval[], all: readonly Interval[]): Match {
  const fitsClearly = fitOfTimes(measured, own) >= CLEAR_FIT;
  const sounding = soundingFrames(measured, own);
  const silent = meanBy(lasting(own, SILENT_WORD.minSeconds), (word) =>
    Number(shareIn(sounding, word) < SILENT_WORD.sounding),
  );
  if (silent >= SILENT_WORD.wrongShare) return fitsClearly ? 'doubtful' : 'wrong';
  if (fitsClearly) return 'good';
  const noiseDb = noiseDbOf(measured);
  const [topDb] = quantiles(measured.wideEnergyDb, 0.99);
  const levels = measured.wideEnergyDb.map((db) => (db - noiseDb) / (topDb - noiseDb));
  const faint = meanBy(lasting(own, FAINT_WORD.minSeconds), (word) =>
    Number(framesOf(levels, word).every((level) => level < FAINT_WORD.level)),
  );
  const isContradicted =
    silent > SILENT_WORD.doubtfulShare ||
    faint > FAINT_WORD.doubtfulShare ||
    hasStraySpeech(measured.f0Hz, levels, all);
  return isContradicted ? 'doubtful' : 'good';
}
