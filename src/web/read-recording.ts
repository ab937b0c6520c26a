import {
  type AudioSource,
  type Recording,
  recordingFromBlocks,
  SAMPLE_RATE_HZ,
  type Samples,
} from '../core/audio/recording.js';
import { InputError } from '../core/input-error.js';
import { download } from './download.js';

/** A URL or a file's bytes are decoded by the browser, in any format that it plays. */
export async function readRecording(source: AudioSource): Promise<Recording> {
  if (typeof source === 'object' && 'channels' in source) return source;
  if (typeof source === 'object' && 'channelData' in source) return recordingFromBlocks([source]);
  const file = typeof source === 'string' ? source : undefined;
  if (typeof OfflineAudioContext === 'undefined')
    throw new InputError('only a page can decode audio; pass a worker { channelData, sampleRate }', { file });
  // Decoding empties the buffer that it is given, so the caller's bytes are copied.
  const bytes = typeof source === 'string' ? await download(source) : new Uint8Array(source);
  return recordingFromBlocks([samplesOf(await decodeAudio(bytes.buffer, file))], { file });
}

export function decodeAudio(bytes: ArrayBuffer, file?: string): Promise<AudioBuffer> {
  return new OfflineAudioContext(1, 1, SAMPLE_RATE_HZ).decodeAudioData(bytes).catch(() => {
    throw new InputError('this browser cannot decode the recording', { file });
  });
}

export const samplesOf = (sound: AudioBuffer): Samples => ({
  channelData: Array.from({ length: sound.numberOfChannels }, (_, channel) => sound.getChannelData(channel)),
  sampleRate: sound.sampleRate,
});
