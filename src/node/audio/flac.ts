// FLAC, decoded by libFLAC.
import type libflacjs from 'libflacjs';
import type { Samples } from '../../core/audio/recording.js';
import { InputError } from '../../core/input-error.js';

/** libFLAC asks for bytes and cannot wait for them, so more than any frame or cover picture is kept at hand. */
const READ_AHEAD_BYTES = 1 << 25;
const END_OF_STREAM = 4;

async function loadLibflac(): Promise<libflacjs.Flac> {
  const flac = (await import('libflacjs')).default();
  if (!flac.isReady()) await new Promise((resolve) => flac.on('ready', resolve));
  return flac;
}

/** Each channel comes as little-endian integers, in two bytes or in four. */
function toSamples(
  channels: Uint8Array[],
  { blocksize, bitsPerSample, sampleRate }: libflacjs.BlockMetadata,
): Samples {
  const scale = 2 ** (1 - bitsPerSample);
  const channelData = channels.map(({ buffer, byteOffset, length }) => {
    const integers = new (length === 2 * blocksize ? Int16Array : Int32Array)(
      buffer as ArrayBuffer,
      byteOffset,
      blocksize,
    );
    const samples = new Float32Array(blocksize);
    for (let index = 0; index < blocksize; index++) samples[index] = integers[index] * scale;
    return samples;
  });
  return { channelData, sampleRate };
}

/** libFLAC passes over damaged frames, which would shift every later time, so a file with one is refused. */
export async function* decodeFlac(chunks: AsyncIterator<Buffer>, file?: string): AsyncGenerator<Samples> {
  const flac = await loadLibflac();
  const waiting: Buffer[] = [];
  const blocks: Samples[] = [];
  let [waitingBytes, missingSamples, rateHz, isDamaged] = [0, 0, 0, false];

  const read: libflacjs.decoder_read_callback_fn = (wanted) => {
    const buffer = waiting.shift() ?? Buffer.alloc(0);
    if (buffer.length > wanted) waiting.unshift(buffer.subarray(wanted));
    const readDataLength = Math.min(wanted, buffer.length);
    waitingBytes -= readDataLength;
    return { buffer: new Uint8Array(buffer.subarray(0, readDataLength)), readDataLength, error: false };
  };
  const decoder = flac.create_libflac_decoder(false);
  try {
    flac.init_decoder_stream(
      decoder,
      read,
      (channels, frame) => {
        blocks.push(toSamples(channels, frame));
        missingSamples -= frame.blocksize;
      },
      (_, cause) => (isDamaged ||= String(cause).includes('CRC_MISMATCH')),
      (header) => {
        // The count is 0 if the encoder did not know it.
        if (header) [missingSamples, rateHz] = [header.total_samples, header.sampleRate];
      },
    );
    do {
      for (let next; waitingBytes < READ_AHEAD_BYTES && !(next = await chunks.next()).done;) {
        waiting.push(next.value);
        waitingBytes += next.value.length;
      }
      if (!flac.FLAC__stream_decoder_process_single(decoder)) break;
      yield* blocks.splice(0);
    } while (flac.FLAC__stream_decoder_get_state(decoder) < END_OF_STREAM);
  } finally {
    flac.FLAC__stream_decoder_delete(decoder);
  }
  if (missingSamples > 0) {
    const seconds = (missingSamples / rateHz).toFixed(2);
    throw new InputError(`the recording is damaged or cut short: ${seconds} s are missing`, { file });
  }
  if (isDamaged) throw new InputError('the recording is damaged: a frame fails its checksum', { file });
}
