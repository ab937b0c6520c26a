import type { Recording } from '../../src/core/audio/recording.js';

/** A voice-like buzz from `start` to `end`, in seconds. */
export type Note = readonly [start: number, end: number, hz: number, amplitude?: number];

/** The notes over faint noise, between -1 and 1. */
export function notes(seconds: number, played: readonly Note[], rateHz = 16_000): Float32Array {
  let state = 1;
  const samples = Float32Array.from({ length: Math.round(seconds * rateHz) }, () => {
    state = (state * 48271) % 2147483647;
    return (state / 2147483647 - 0.5) * 1e-3;
  });
  for (const [start, end, hz, amplitude = 0.3] of played)
    for (let index = Math.round(start * rateHz); index < Math.min(samples.length, end * rateHz); index++) {
      const angle = 2 * Math.PI * hz * (index / rateHz - start);
      samples[index] += amplitude * (Math.sin(angle) + Math.sin(2 * angle) / 2 + Math.sin(3 * angle) / 3);
    }
  return samples;
}

export const toPcm = (samples: Float32Array): Int16Array =>
  Int16Array.from(samples, (value) => Math.round(Math.max(-1, Math.min(1, value)) * 32767));

export const recordingOf = (...channels: Float32Array[]): Recording => ({ channels: channels.map(toPcm) });

export function wavFile(
  data: ArrayBufferView,
  { rateHz = 16_000, channels = 1, bits = 16, format = 1 } = {},
): Buffer {
  const header = Buffer.alloc(44);
  header.write('RIFF....WAVEfmt \x10', 'latin1');
  header.writeUInt32LE(36 + data.byteLength, 4);
  header.writeUInt16LE(format, 20);
  header.writeUInt16LE(channels, 22);
  header.writeUInt32LE(rateHz, 24);
  header.writeUInt32LE((rateHz * channels * bits) / 8, 28);
  header.writeUInt16LE((channels * bits) / 8, 32);
  header.writeUInt16LE(bits, 34);
  header.write('data', 36);
  header.writeUInt32LE(data.byteLength, 40);
  return Buffer.concat([header, Buffer.from(data.buffer)]);
}
