// Each channel's frames, with the words that are spoken on it, to print or to plot.
import { Channels } from '../core/audio/channels.js';
import type { AudioOptions } from '../node/audio/attach-recording.js';
import { FRAME_SECONDS, FRAME_VALUES } from '../core/audio/frames.js';
import { frameAt, isTimed } from '../core/audio/intervals.js';
import type { Measurements } from '../core/audio/measure.js';
import { speakerNorms, normaliseFrames } from '../core/audio/normalise.js';
import { channelSamples, type Recording } from '../core/audio/recording.js';
import type { Transcript } from '../core/documents/transcript.js';
import type { Interval } from '../core/time.js';

export interface FrameTrack {
  /** Counted from 1. */
  readonly channel: number;
  readonly measured: Measurements;
  readonly words: readonly (Interval & { readonly word: string; readonly speaker: string | null })[];
}

export interface TrackOptions extends AudioOptions {
  /** Counted from 1. The default is every channel, less those that copy an earlier one. */
  readonly channel?: number;
  readonly transcript?: Transcript;
  readonly onWarning?: (message: string) => void;
}

export const FRAME_COLUMNS = ['time', 'channel', 'f0', 'energy', ...FRAME_VALUES] as const;
export type FrameRow = Record<(typeof FRAME_COLUMNS)[number], number | null> & {
  speaker?: string | null;
  word?: string | null;
};

function distinctChannels({ channels }: Recording): number[] {
  const isCopy = (own: number): boolean =>
    channels.slice(0, own).some((other) => other.every((value, index) => value === channels[own][index]));
  return [...channels.keys()].filter((channel) => !isCopy(channel));
}

export async function frameTracks(recording: Recording, options: TrackOptions = {}): Promise<FrameTrack[]> {
  const wanted = options.channel === undefined ? distinctChannels(recording) : [options.channel - 1];
  for (const channel of wanted) channelSamples(recording, channel);
  const channels = new Channels(recording, options);
  const heard =
    options.transcript &&
    (await (
      await import('../node/audio/attach-recording.js')
    ).attachAudio(options.transcript, channels, options));
  for (const warning of heard?.warnings ?? []) options.onWarning?.(warning);
  const stretches = heard?.transcript.stretches ?? [];
  return wanted.map((channel) => ({
    channel: channel + 1,
    measured: channels.get(channel).measured,
    words: stretches
      .filter((_, position) => (heard?.channels[position] ?? channel) === channel)
      .flatMap(({ speaker = null, words }) => words.filter(isTimed).map((word) => ({ ...word, speaker }))),
  }));
}

/** Track after track, a row for each frame in the interval. */
export function* frameRows(tracks: readonly FrameTrack[], interval: Interval): Generator<FrameRow> {
  for (const track of tracks) yield* trackRows(track, interval);
}

/** Values are normalised for the speaker of the word, or else for the channel. */
function* trackRows({ channel, measured, words }: FrameTrack, { start, end }: Interval): Generator<FrameRow> {
  const wordAt = new Int32Array(measured.f0Hz.length).fill(-1);
  words.forEach((word, index) => wordAt.fill(index, frameAt(word.start), frameAt(word.end)));
  const { values } = normaliseFrames(measured, speakerNorms(measured, words));
  for (const speaker of new Set(words.map((word) => word.speaker))) {
    const own = words.filter((word) => word.speaker === speaker);
    if (own.length === words.length) break;
    const theirs = normaliseFrames(measured, speakerNorms(measured, own)).values;
    for (const word of own) {
      const [first, last] = [word.start, word.end].map((seconds) => frameAt(seconds) * FRAME_VALUES.length);
      if (first < values.length) values.set(theirs.subarray(first, last), first);
    }
  }
  for (let frame = frameAt(start); frame < Math.min(wordAt.length, frameAt(end)); frame++) {
    const row = {
      time: Math.round(frame * FRAME_SECONDS * 100) / 100,
      channel,
      f0: Math.round(measured.f0Hz[frame] * 10) / 10 || null,
      energy: Math.round(measured.energyDb[frame] * 10) / 10,
    } as FrameRow;
    FRAME_VALUES.forEach(
      (name, index) => (row[name] = Math.round(values[frame * FRAME_VALUES.length + index] * 1000) / 1000),
    );
    if (words.length > 0) {
      row.speaker = words[wordAt[frame]]?.speaker ?? null;
      row.word = words[wordAt[frame]]?.word ?? null;
    }
    yield row;
  }
}
