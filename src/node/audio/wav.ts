// WAV, with its headers put in the form that the decoder reads.
import type { Samples } from '../../core/audio/recording.js';

const FIRST_CHUNK_OFFSET = 12;
const CHUNK_HEADER_BYTES = 8;

/** With a data size of 0, which tells the decoder to read to the end. */
export function wavHeader(formatTag: number, channels: number, rateHz: number, sampleBytes: number): Buffer {
  const header = Buffer.alloc(44);
  header.write('RIFF\0\0\0\0WAVEfmt \x10', 'latin1');
  header.writeUInt16LE(formatTag, 20);
  header.writeUInt16LE(channels, 22);
  header.writeUInt32LE(rateHz, 24);
  header.writeUInt16LE(channels * sampleBytes, 32);
  header.writeUInt16LE(8 * sampleBytes, 34);
  header.write('data', 36);
  return header;
}

/**
 * Corrects the start of a WAV file in place, and leaves any other alone. The decoder knows neither RF64, which
 * recorders write for long takes, nor the byte that pads a chunk of odd size, such as one of iXML.
 */
export function fixWavHeader(head: Buffer): void {
  if (!/^(RIFF|RF64|BW64)....WAVE$/s.test(head.toString('latin1', 0, FIRST_CHUNK_OFFSET))) return;
  head.write('RIFF');
  let at = FIRST_CHUNK_OFFSET;
  while (at + CHUNK_HEADER_BYTES <= head.length && head.toString('latin1', at, at + 4) !== 'data') {
    const size = head.readUInt32LE(at + 4);
    at += CHUNK_HEADER_BYTES + size;
    // Some writers leave the padding out, and the next chunk's name follows at once.
    if (size % 2 === 0 || head[at] !== 0) continue;
    head.writeUInt32LE(size + 1, at - size - 4);
    at++;
  }
}

export async function* decodeWav(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Samples> {
  const wav = (await import('@audio/decode-wav')).decoder();
  for await (const chunk of chunks) {
    // A copy, because the decoder takes `slice` to copy, which a Buffer's does not.
    const block = wav.decode(new Uint8Array(chunk));
    if (block.channelData.length > 0) yield block;
  }
}
