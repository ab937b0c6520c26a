import { InputError } from '../input-error.js';
import { Resampler } from './resample.js';

export const SAMPLE_RATE_HZ = 16_000;
export const FULL_SCALE = 32_767;
const DEFAULT_MAX_SECONDS = 24 * 3600;
const MIN_RATE_HZ = 2_000;
const MAX_RATE_HZ = 768_000;

/** Decoded sound, as 16-bit samples at `SAMPLE_RATE_HZ`: an hour of one channel takes 115 MB. */
export interface Recording {
  /** The name to use in messages. */
  readonly file?: string;
  /** At least one, all of one length. */
  readonly channels: readonly Int16Array[];
}

/** Samples between -1 and 1, one array a channel. */
export interface Samples {
  readonly channelData: readonly Float32Array[];
  readonly sampleRate: number;
}

/** A path (a URL in a browser), the bytes of a file, samples, or a recording that is already read. */
export type AudioSource = string | Uint8Array | Samples | Recording;

export interface RecordingLimit {
  /** Summed over the channels. Decoding stops as soon as it is passed. The default is 24 hours. */
  readonly maxSeconds?: number;
}

export function durationSeconds(recording: Recording): number {
  return recording.channels[0].length / SAMPLE_RATE_HZ;
}

/** One channel, counted from 0, or else the mean of all. Messages count channels from 1, as editors do. */
export function channelSamples({ channels, file }: Recording, channel?: number): Int16Array {
  if (channel !== undefined) {
    if (channels[channel]) return channels[channel];
    throw new InputError(`there is no channel ${channel + 1}: the recording has ${channels.length}`, {
      file,
    });
  }
  if (channels.length === 1) return channels[0];
  const mixed = new Int16Array(channels[0].length);
  for (let index = 0; index < mixed.length; index++) {
    let sum = 0;
    for (let source = 0; source < channels.length; source++) sum += channels[source][index];
    mixed[index] = sum / channels.length;
  }
  return mixed;
}

function quantise(block: Float32Array): Int16Array {
  const samples = new Int16Array(block.length);
  for (let index = 0; index < block.length; index++) {
    const value = block[index];
    // Raised above zero, where truncating rounds down, which is quicker than Math.floor.
    samples[index] =
      value >= 1
        ? FULL_SCALE
        : value > -1
          ? ((value * FULL_SCALE + FULL_SCALE + 0.5) | 0) - FULL_SCALE
          : value <= -1
            ? -FULL_SCALE
            : 0;
  }
  return samples;
}

/** The blocks end to end. Empties `blocks`, so that only one channel at a time is held twice. */
export function joinSamples(blocks: Int16Array[]): Int16Array {
  const joined = new Int16Array(blocks.reduce((sum, block) => sum + block.length, 0));
  let offset = 0;
  for (const block of blocks.splice(0)) {
    joined.set(block, offset);
    offset += block.length;
  }
  return joined;
}

/** Converts each block as it comes, so the sound is never held at its original rate. */
export async function recordingFromBlocks(
  blocks: AsyncIterable<Samples> | Iterable<Samples>,
  { file, maxSeconds = DEFAULT_MAX_SECONDS }: RecordingLimit & { readonly file?: string } = {},
): Promise<Recording> {
  const kept: Int16Array[][] = [[]];
  let resamplers: Resampler[] = [];
  let rateHz = 0;
  let seconds = 0;
  const finish = (): void =>
    resamplers.forEach((resampler, channel) => kept[channel].push(quantise(resampler.finish())));

  for await (const { channelData, sampleRate } of blocks) {
    if (!(sampleRate >= MIN_RATE_HZ && sampleRate <= MAX_RATE_HZ))
      throw new InputError(`a sample rate of ${sampleRate} Hz cannot be right for speech`, { file });
    if (sampleRate !== rateHz) {
      finish();
      resamplers = kept.map(() => new Resampler(Math.round(sampleRate), SAMPLE_RATE_HZ));
      rateHz = sampleRate;
    }
    // The MP3 and AAC decoders give one channel for as long as both are alike, as in opening silence.
    while (kept.length < channelData.length) {
      kept.push([...kept[0]]);
      resamplers.push(resamplers[0].copy());
    }
    seconds += (channelData[0]?.length ?? 0) / sampleRate;
    if (seconds * kept.length > maxSeconds)
      throw new InputError(`the channels hold more than ${Math.round(maxSeconds / 60)} minutes in all`, {
        file,
      });
    resamplers.forEach((resampler, channel) =>
      kept[channel].push(quantise(resampler.push(channelData[channel] ?? channelData[0] ?? []))),
    );
  }
  finish();
  if (seconds === 0) throw new InputError('the file holds no sound', { file });
  return { file, channels: kept.map(joinSamples) };
}
