import type { Samples } from '../../core/audio/recording.js';

export const sliceSamples = ({ channelData, sampleRate }: Samples, from: number, to?: number): Samples => ({
  channelData: channelData.map((samples) => samples.subarray(from, to)),
  sampleRate,
});
