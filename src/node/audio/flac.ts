// The FLAC decoder passes over damaged frames without a word, which would shift every later time.
import { InputError } from '../../core/input-error.js';
import type { Samples } from '../../core/audio/recording.js';

/** Not inside an Ogg container, whose header differs. */
export const isBareFlac = (head: Buffer): boolean => head.toString('latin1', 0, 4) === 'fLaC';

/** The header's count of samples has 36 bits, which end at byte 26. It is 0 if the encoder did not know. */
const statedSamples = (head: Buffer): number => head.readUIntBE(21, 5) % 2 ** 36;

/** Passes the blocks on, and fails if they hold less sound than the header promised. */
export async function* wholeFlac(
  blocks: AsyncIterable<Samples>,
  head: Buffer,
  file?: string,
): AsyncGenerator<Samples> {
  let [missing, rateHz] = [statedSamples(head), 0];
  for await (const block of blocks) {
    missing -= block.channelData[0]?.length ?? 0;
    rateHz = block.sampleRate;
    yield block;
  }
  if (missing > 0 && rateHz > 0) {
    const seconds = (missing / rateHz).toFixed(2);
    throw new InputError(`the recording is damaged or cut short: ${seconds} s are missing`, { file });
  }
}
