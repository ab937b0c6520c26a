import { createReadStream } from 'node:fs';
import audioType from 'audio-type';
import { InputError } from '../../core/input-error.js';
import { decodeWithFfmpeg } from './ffmpeg.js';
import { decodeFlac } from './flac.js';
import { decodeMp3 } from './mp3.js';
import { isEarlierLayer } from './mp3-frames.js';
import { decodeOgg, isOggAudio } from './ogg.js';
import {
  recordingFromBlocks,
  type Recording,
  type RecordingLimit,
  type Samples,
  type AudioSource,
} from '../../core/audio/recording.js';
import { isSphere, sphereAsWav } from './sphere.js';
import { decodeWav, fixWavHeader } from './wav.js';

/** Small, because a chunk of compressed speech decodes to a hundred times its size. */
const CHUNK_BYTES = 1 << 16;

async function* chunksOf(source: string | Uint8Array): AsyncGenerator<Buffer> {
  if (source === '-') yield* process.stdin;
  else if (typeof source === 'string') yield* createReadStream(source, { highWaterMark: CHUNK_BYTES });
  else
    for (let offset = 0; offset < source.length; offset += CHUNK_BYTES)
      yield Buffer.from(source.subarray(offset, offset + CHUNK_BYTES));
}

async function* decodeBlocks(
  chunks: AsyncGenerator<Buffer>,
  path?: string,
  file?: string,
): AsyncGenerator<Samples> {
  let head = Buffer.alloc(0);
  while (head.length < CHUNK_BYTES) {
    const { done, value } = await chunks.next();
    if (done) break;
    head = Buffer.concat([head, value]);
  }
  if (head.length === 0) throw new InputError('the file is empty', { file });
  if (isSphere(head)) return yield* decodeWav(sphereAsWav(head, chunks, file));
  fixWavHeader(head);
  const whole = (async function* () {
    yield head;
    yield* chunks;
  })();
  // The byte-order mark of UTF-16 text would pass for the start of an MP3 frame.
  if (head[0] === 0xff && head[1] === 0xfe) throw new InputError('this is text, not a recording', { file });
  const format = audioType(new Uint8Array(head));
  if (format === 'wav') yield* decodeWav(whole);
  else if (format === 'mp3' && !isEarlierLayer(head)) yield* decodeMp3(whole);
  else if (isOggAudio(head)) yield* decodeOgg(whole, file);
  else if (head.toString('latin1', 0, 4) === 'fLaC') yield* decodeFlac(whole, file);
  else yield* decodeWithFfmpeg(whole, path, file);
}

/** Decodes a recording of any sample rate. The format is told from the bytes, never from the name. */
export async function readRecording(
  source: AudioSource,
  { maxSeconds }: RecordingLimit = {},
): Promise<Recording> {
  if (typeof source === 'object' && 'channels' in source) return source;
  if (typeof source === 'object' && 'channelData' in source)
    return recordingFromBlocks([source], { maxSeconds });
  const path = typeof source === 'string' && source !== '-' ? source : undefined;
  const file = source === '-' ? 'standard input' : path;
  const chunks = chunksOf(source);
  try {
    return await recordingFromBlocks(decodeBlocks(chunks, path, file), { file, maxSeconds });
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === 'ENOENT' ? 'no such file' : `the recording cannot be read (${message})`;
    throw new InputError(cause, { file });
  } finally {
    await chunks.return(undefined);
  }
}
