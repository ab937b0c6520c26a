import round from 'lodash-es/round.js';
import sumBy from 'lodash-es/sumBy.js';
import { FRAME_SECONDS } from './frames.js';
import { frameAt } from './intervals.js';
import { durationSeconds, SAMPLE_RATE_HZ } from './recording.js';
import { soundingFrames } from './sound.js';
import type { Stretch, Word } from '../documents/transcript.js';
import type { Interval } from '../time.js';
import type { Channel, Channels } from './channels.js';
import { untimedRegions } from './untimed-regions.js';
import { spokenIndices } from './spoken.js';

/** When fewer of the words are found, those that are may be there by chance. */
const MIN_FOUND_SHARE = 0.25;
const FRAME_SAMPLES = SAMPLE_RATE_HZ * FRAME_SECONDS;

/** Part of one channel. */
export interface AudioClip {
  readonly samples: Int16Array;
  /** For each 10 ms frame, whether it is louder than a pause. */
  readonly sounding: Uint8Array;
}

export interface WordAligner {
  align(
    clip: AudioClip,
    words: readonly Word[],
    onSeconds?: (done: number) => void,
  ): Promise<(Interval | null)[]>;
}

export interface AddedTimes {
  readonly stretches: readonly Stretch[];
  /** The positions of the stretches that were given times. */
  readonly aligned: ReadonlySet<number>;
  readonly warnings: readonly string[];
}

/** Aligns the stretches that have no word times. The aligner is loaded only if there are some. */
export async function addTimes(
  given: readonly Stretch[],
  channels: Channels,
  loadAligner: (() => Promise<WordAligner>) | undefined,
  onSeconds?: (done: number, total: number) => void,
): Promise<AddedTimes> {
  const { recording } = channels;
  const regions = untimedRegions(given, durationSeconds(recording)).filter(
    ({ channel }) => (channel ?? 0) < recording.channels.length && channels.get(channel).hasVoice,
  );
  const unchanged = { stretches: given, aligned: new Set<number>(), warnings: [] };
  if (regions.length === 0) return unchanged;
  if (!loadAligner)
    return {
      ...unchanged,
      warnings: ['words with no times are aligned only in Node, so they are read without audio'],
    };

  const aligner = await loadAligner();
  const stretches = [...given];
  const soundingOn = new Map<Channel, Uint8Array>();
  const totalSeconds = sumBy(regions, ({ start, end }) => end - start);
  let [doneSeconds, spoken, found] = [0, 0, 0];
  for (const { channel: number, positions, start, end } of regions) {
    const channel = channels.get(number);
    const sounding =
      soundingOn.get(channel) ?? soundingFrames(channel.measured, [{ start: 0, end: Infinity }]);
    soundingOn.set(channel, sounding);
    const [first, last] = [frameAt(start), frameAt(end) + 1];
    const words = positions.flatMap((position) => given[position].words);
    const intervals = await aligner.align(
      {
        samples: channel.samples.subarray(first * FRAME_SAMPLES, last * FRAME_SAMPLES),
        sounding: sounding.subarray(first, last),
      },
      words,
      (seconds) => onSeconds?.(doneSeconds + seconds, totalSeconds),
    );
    doneSeconds += end - start;
    spoken += spokenIndices(words).length;
    found += intervals.filter(Boolean).length;
    const onClock = (seconds: number): number => round(first * FRAME_SECONDS + seconds, 3);
    let next = 0;
    for (const position of positions) {
      const timed = given[position].words.map((word) => {
        const interval = intervals[next++];
        return interval ? { ...word, start: onClock(interval.start), end: onClock(interval.end) } : word;
      });
      stretches[position] = { ...given[position], words: timed };
    }
  }
  onSeconds?.(totalSeconds, totalSeconds);
  if (found < MIN_FOUND_SHARE * spoken)
    return { ...unchanged, warnings: ['the recording does not match the words, so they were not aligned'] };
  return {
    stretches,
    aligned: new Set(regions.flatMap(({ positions }) => positions)),
    warnings:
      found < spoken
        ? [`${spoken - found} of ${spoken} words were not found in the recording, and have no times`]
        : [],
  };
}
