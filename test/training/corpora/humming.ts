// Synthetic voices: a buzz whose pitch glides through each word.
const RATE_HZ = 8000;

export interface Note {
  start: number;
  end: number;
  fromHz: number;
  toHz: number;
}

export function hum(seconds: number, notes: readonly Note[]) {
  const samples = new Int16Array(Math.round(seconds * RATE_HZ));
  for (const { start, end, fromHz, toHz } of notes) {
    const [first, count] = [Math.round(start * RATE_HZ), Math.round((end - start) * RATE_HZ)];
    for (let index = 0, phase = 0; index < count; index++) {
      phase += (2 * Math.PI * (fromHz + ((toHz - fromHz) * index) / count)) / RATE_HZ;
      samples[first + index] = 8000 * (Math.sin(phase) + Math.sin(2 * phase) / 2 + Math.sin(3 * phase) / 3);
    }
  }
  return samples;
}

/** A 16-bit WAV file. */
export function wav(...channels: Int16Array[]) {
  const bytes = Buffer.alloc(44 + 2 * channels.length * channels[0].length);
  bytes.write('RIFF....WAVEfmt ');
  bytes.writeUInt32LE(bytes.length - 8, 4);
  bytes.writeUInt32LE(16, 16);
  bytes.writeUInt16LE(1, 20);
  bytes.writeUInt16LE(channels.length, 22);
  bytes.writeUInt32LE(RATE_HZ, 24);
  bytes.writeUInt32LE(RATE_HZ * 2 * channels.length, 28);
  bytes.writeUInt16LE(2 * channels.length, 32);
  bytes.writeUInt16LE(16, 34);
  bytes.write('data', 36);
  bytes.writeUInt32LE(bytes.length - 44, 40);
  channels.forEach((samples, channel) =>
    samples.forEach((sample, index) =>
      bytes.writeInt16LE(sample, 44 + 2 * (index * channels.length + channel)),
    ),
  );
  return bytes;
}
