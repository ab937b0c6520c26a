import { InputError } from '../input-error.js';

/** UTF-8, or UTF-16 with a byte-order mark, as Praat saves it. The mark is dropped. */
export async function* decodeText(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  file?: string,
): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  try {
    for await (const bytes of chunks) {
      // Neither byte can start UTF-8.
      decoder ??= new TextDecoder({ 0xff: 'utf-16le', 0xfe: 'utf-16be' }[bytes[0]], { fatal: true });
      yield decoder.decode(bytes, { stream: true });
    }
    decoder?.decode();
  } catch (error) {
    // A fault of the decoder is a TypeError on every platform.
    if ((error as Error).name !== 'TypeError') throw error;
    throw new InputError('not UTF-8 text; save it as UTF-8', { file });
  }
}
