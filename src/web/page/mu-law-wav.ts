// Speech at one byte a sample (G.711 µ-law), so that a recording that is sent for alignment is small.
import { SAMPLE_RATE_HZ } from '../../core/audio/recording.js';

const HEADER_BYTES = 44;
const MU_LAW_TAG = 7;
const BIAS = 0x84;

function muLaw(sample: number): number {
  const magnitude = Math.min(0x7fff, Math.abs(sample) + BIAS);
  const exponent = 24 - Math.clz32(magnitude);
  return ~((sample < 0 ? 0x80 : 0) | (exponent << 4) | ((magnitude >> (exponent + 3)) & 0x0f));
}

/** One channel at `SAMPLE_RATE_HZ`, as a WAV file. */
export function muLawWav(samples: Int16Array): Uint8Array<ArrayBuffer> {
  const file = new Uint8Array(HEADER_BYTES + samples.length);
  const header = new DataView(file.buffer);
  new TextEncoder().encodeInto('RIFF....WAVEfmt ....................data', file);
  const [channels, blockBytes, bits] = [1, 1, 8];
  for (const [at, value] of [
    [4, file.length - 8],
    [16, 16],
    [24, SAMPLE_RATE_HZ],
    [28, SAMPLE_RATE_HZ],
    [40, samples.length],
  ])
    header.setUint32(at, value, true);
  for (const [at, value] of [
    [20, MU_LAW_TAG],
    [22, channels],
    [32, blockBytes],
    [34, bits],
  ])
    header.setUint16(at, value, true);
  for (let at = 0; at < samples.length; at++) file[HEADER_BYTES + at] = muLaw(samples[at]);
  return file;
}
