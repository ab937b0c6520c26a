// MP3, decoded by minimp3. The package's own wrapper fetches its binary by URL, so the binary is called directly.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { buffer } from 'node:stream/consumers';
import type { Samples } from '../../core/audio/recording.js';
import { wholeFrames, withoutId3 } from './mp3-frames.js';
import { sliceSamples } from './slice-samples.js';

interface Minimp3 {
  readonly memory: WebAssembly.Memory;
  decoder_init(): void;
  decoder_set_mp3_data_size(bytes: number): void;
  decoder_mp3_data_offset(): number;
  decoder_decode(seconds: number): void;
  decoder_pcm_data_offset(): number;
  decode_results_num_samples(): number;
  decode_results_num_channels(): number;
  decode_results_sampling_rate(): number;
}

const BLOCK_SECONDS = 1;
/** Every MP3 decoder's output lags its input by this many samples. */
const DECODER_DELAY = 529;

/**
 * The samples that are not the recording's own, at each end. Most encoders put a silent frame first, whose Xing tag
 * tells of their delay and padding. Left in, these would make every word 50 ms late or more.
 */
function paddingOf(bytes: Buffer): { before: number; after: number } {
  const head = bytes.subarray(0, 200);
  const tag = head.toString('latin1', 0, 42).search(/Xing|Info/);
  if (tag < 0 || head.length < 200) return { before: 0, after: 0 };
  const isMpeg1 = (head[1] & 0x08) !== 0;
  const tagFrame = isMpeg1 ? 1152 : 576;
  // Each of four flags announces a field. The encoder's own part follows them.
  const encoder = [4, 4, 100, 4].reduce(
    (at, size, flag) => at + ((head[tag + 7] >> flag) & 1) * size,
    tag + 8,
  );
  if (head[encoder] === 0) return { before: tagFrame + DECODER_DELAY, after: 0 };
  const gaps = head.readUIntBE(encoder + 21, 3);
  return {
    before: tagFrame + (gaps >> 12) + DECODER_DELAY,
    after: Math.max(0, (gaps & 0xfff) - DECODER_DELAY),
  };
}

function* decodeFrames(mp3: Minimp3, bytes: Buffer): Generator<Samples> {
  mp3.decoder_init();
  mp3.decoder_set_mp3_data_size(bytes.length);
  new Uint8Array(mp3.memory.buffer).set(bytes, mp3.decoder_mp3_data_offset());
  for (;;) {
    mp3.decoder_decode(BLOCK_SECONDS);
    const [count, channels] = [mp3.decode_results_num_samples(), mp3.decode_results_num_channels()];
    if (count === 0) return;
    const interleaved = new Int16Array(mp3.memory.buffer, mp3.decoder_pcm_data_offset(), count);
    const channelData = Array.from({ length: channels }, (_, channel) => {
      const samples = new Float32Array(count / channels);
      for (let index = 0; index < samples.length; index++)
        samples[index] = interleaved[index * channels + channel] / 2 ** 15;
      return samples;
    });
    yield { channelData, sampleRate: mp3.decode_results_sampling_rate() };
  }
}

export async function* decodeMp3(chunks: AsyncIterable<Buffer>): AsyncGenerator<Samples> {
  const binary = await readFile(createRequire(import.meta.url).resolve('minimp3-wasm/dist/decoder.opt.wasm'));
  const { instance } = await WebAssembly.instantiate(binary);
  const bytes = wholeFrames(withoutId3(await buffer(chunks)));
  const { before, after } = paddingOf(bytes);
  // Each block waits for the next, since only then is it known not to be the last.
  let held: Samples | undefined;
  for (const block of decodeFrames(instance.exports as unknown as Minimp3, bytes)) {
    if (held) yield held;
    held = held ? block : sliceSamples(block, before);
  }
  if (held) yield sliceSamples(held, 0, Math.max(0, held.channelData[0].length - after));
}
