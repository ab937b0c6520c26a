// A recording's channels, each measured once, and which of them a speaker is on.
import { measureFrames, type Measurements, type MeasureOptions } from './measure.js';
import type { PitchOptions } from './pitch-options.js';
import { channelSamples, FULL_SCALE, SAMPLE_RATE_HZ, type Recording } from './recording.js';
import type { Interval } from '../time.js';

/** A speaker owns a channel that has this many times the power of any other during their words. */
const OWN_CHANNEL_RATIO = 2;
const CLIPPED_LEVEL = 0.98 * FULL_SCALE;
const MAX_CLIPPED_SHARE = 0.01;
const MIN_VOICED_FRAMES = 5;
/** A share or a mean power needs only some of the samples. */
const SAMPLE_STEP = 5;

export interface Channel {
  readonly samples: Int16Array;
  readonly measured: Measurements;
  readonly hasVoice: boolean;
  readonly clipped: boolean;
}

export type Measure = (samples: Int16Array, options: MeasureOptions) => Promise<Measurements>;

function isClipped(samples: Int16Array): boolean {
  let count = 0;
  for (let index = 0; index < samples.length; index += SAMPLE_STEP)
    if (Math.abs(samples[index]) >= CLIPPED_LEVEL) count += SAMPLE_STEP;
  return count > MAX_CLIPPED_SHARE * samples.length;
}

function powerDuring(samples: Int16Array, speech: readonly Interval[]): number {
  let sum = 0;
  for (const { start, end } of speech) {
    const last = Math.min(samples.length, end * SAMPLE_RATE_HZ);
    for (let index = Math.max(0, Math.round(start * SAMPLE_RATE_HZ)); index < last; index += SAMPLE_STEP)
      sum += samples[index] ** 2;
  }
  return sum;
}

export class Channels {
  /** By number; `undefined` is the mean of all. */
  readonly used = new Map<number | undefined, Channel>();

  private readonly speakers = new Map<number | undefined, (readonly Interval[])[]>();

  constructor(
    readonly recording: Recording,
    private readonly pitch: PitchOptions = {},
  ) {}

  private keyOf(number?: number): number | undefined {
    return this.recording.channels.length === 1 ? undefined : number;
  }

  /** Gives a speaker a pitch range of their own, if their channel is not measured yet. */
  addSpeaker(number: number | undefined, speech: readonly Interval[]): void {
    this.speakers.set(this.keyOf(number), [...(this.speakers.get(this.keyOf(number)) ?? []), speech]);
  }

  get(number?: number): Channel {
    const key = this.keyOf(number);
    const known = this.used.get(key);
    if (known) return known;
    const samples = channelSamples(this.recording, key);
    return this.keep(key, samples, measureFrames(samples, this.optionsFor(key)));
  }

  /** Measures a channel ahead of `get`, in a platform's own way. */
  async prepare(number: number | undefined, measure: Measure): Promise<void> {
    const key = this.keyOf(number);
    if (this.used.has(key)) return;
    const samples = channelSamples(this.recording, key);
    this.keep(key, samples, await measure(samples, this.optionsFor(key)));
  }

  private optionsFor(key: number | undefined): MeasureOptions {
    return { ...this.pitch, speakers: this.speakers.get(key) };
  }

  private keep(key: number | undefined, samples: Int16Array, measured: Measurements): Channel {
    const hasVoice = measured.f0Hz.filter(Boolean).length >= MIN_VOICED_FRAMES;
    const channel = { samples, measured, hasVoice, clipped: isClipped(samples) };
    this.used.set(key, channel);
    return channel;
  }

  /** The channel on which this speech is clearly the loudest, if there is one. */
  loudestDuring(speech: readonly Interval[]): number | undefined {
    const { channels } = this.recording;
    if (channels.length === 1) return undefined;
    const powers = channels.map((samples) => powerDuring(samples, speech));
    const [loudest, second] = powers.toSorted((a, b) => b - a);
    return loudest > OWN_CHANNEL_RATIO * second ? powers.indexOf(loudest) : undefined;
  }
}
