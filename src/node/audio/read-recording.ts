import { createReadStream } from 'node:fs';
import { InputError } from '../../core/input-error.js';
import { isBareFlac, wholeFlac } from './flac.js';
import {
  recordingFromBlocks,
  type Recording,
  type RecordingLimit,
  type Samples,
  type AudioSource,
} from '../../core/audio/recording.js';
import { isSphere, sphereAsWav } from './sphere.js';
import { fixWavHeader } from './wav.js';

/** Small, because a chunk of compressed speech decodes to a hundred times its size. */
const CHUNK_BYTES = 1 << 16;

async function* chunksOf(source: string | Uint8Array): AsyncGenerator<Buffer> {
  if (source === '-') yield* process.stdin;
  else if (typeof source === 'string') yield* createReadStream(source, { highWaterMark: CHUNK_BYTES });
  else
    for (let offset = 0; offset < source.length; offset += CHUNK_BYTES)
      yield Buffer.from(source.subarray(offset, offset + CHUNK_BYTES));
}

async function* decodeBlocks(chunks: AsyncGenerator<Buffer>, file?: string): AsyncGenerator<Samples> {
  const [{ default: decode }, { default: audioType }] = await Promise.all([
    import('audio-decode'),
    import('audio-type'),
  ]);
  let head = Buffer.alloc(0);
  while (head.length < CHUNK_BYTES) {
    const { done, value } = await chunks.next();
    if (done) break;
    head = Buffer.concat([head, value]);
  }
  if (head.length === 0) throw new InputError('the file is empty', { file });
  if (isSphere(head)) return yield* decode(sphereAsWav(head, chunks, file), 'wav');
  fixWavHeader(head);
  // The byte-order mark of UTF-16 text would pass for the start of an MP3 frame.
  const format = head[0] === 0xff && head[1] === 0xfe ? undefined : audioType(new Uint8Array(head));
  if (!format) throw new InputError('this is not a WAV, FLAC, MP3, Opus, M4A or SPHERE recording', { file });
  async function* whole(): AsyncGenerator<Uint8Array> {
    yield new Uint8Array(head);
    for await (const chunk of chunks) yield new Uint8Array(chunk);
  }
  const blocks = decode(whole(), format as Parameters<typeof decode>[1]);
  yield* isBareFlac(head) ? wholeFlac(blocks, head, file) : blocks;
}

/** Decodes a recording of any sample rate. The format is told from the bytes, never from the name. */
export async function readRecording(
  source: AudioSource,
  { maxSeconds }: RecordingLimit = {},
): Promise<Recording> {
  if (typeof source === 'object' && 'channels' in source) return source;
  if (typeof source === 'object' && 'channelData' in source)
    return recordingFromBlocks([source], { maxSeconds });
  const file = source === '-' ? 'standard input' : typeof source === 'string' ? source : undefined;
  const chunks = chunksOf(source);
  try {
    return await recordingFromBlocks(decodeBlocks(chunks, file), { file, maxSeconds });
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === 'ENOENT' ? 'no such file' : `the recording cannot be read (${message})`;
    throw new InputError(cause, { file });
  } finally {
    await chunks.return(undefined);
  }
}
