// The library's call for a recording's pitch and energy.
import { FRAME_SECONDS } from './frames.js';
import { channelSamples, type Recording, recordingFromBlocks, type Samples } from './recording.js';

/** One channel's frames. Frame `i` is at `i * frameSeconds`. */
export interface AudioFeatures {
  readonly frameSeconds: number;
  /** 0 where the sound is not voiced. */
  readonly f0Hz: Float32Array;
  /** Below full scale. */
  readonly energyDb: Float32Array;
}

/** The frames of each channel. */
export async function audioFeatures(audio: Samples | Recording): Promise<AudioFeatures[]> {
  const { measureFrames } = await import('./measure.js');
  const recording = 'channels' in audio ? audio : await recordingFromBlocks([audio]);
  return recording.channels.map((_, channel) => {
    const { f0Hz, energyDb } = measureFrames(channelSamples(recording, channel));
    return { frameSeconds: FRAME_SECONDS, f0Hz, energyDb };
  });
}
