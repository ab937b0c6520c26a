// The transcript and the recording in a request.
import type { Recording } from '../core/audio/recording.js';
import { InputError } from '../core/input-error.js';
import type { ReaderOptions } from '../core/documents/read-options.js';
import { streamTranscript } from '../core/documents/stream.js';
import type { Transcript } from '../core/documents/transcript.js';
import { refuseBodyOptions } from './body-options.js';
import { HttpError } from './http-error.js';
import { inChunks, type Upload } from './upload.js';
import { decodeText, transcriptDecoding } from '../core/documents/decode-text.js';

/** About fifty hours of speech. */
export const MAX_WORDS = 500_000;
/** Drawings are large, and are made in one piece. */
export const MAX_DRAWN_WORDS = 20_000;
export const MAX_AUDIO_MINUTES = 60;

export interface UploadedSpeech {
  readonly parts: AsyncIterable<Transcript> | Transcript[];
  readonly audio?: Recording;
}

/** A body that is not live is read to its end first, so that any fault in it gets a status of its own. */
export async function readSpeech(
  upload: Upload,
  options: ReaderOptions & { readonly format?: string },
  maxWords: number,
): Promise<UploadedSpeech> {
  const form = upload.isForm ? await upload.form('transcript', 'audio') : undefined;
  if (form && !form.transcript) throw new InputError('the form has no field "transcript"');
  const bytes = form?.transcript ? inChunks(form.transcript) : refuseBodyOptions(upload.bytes());
  const text = decodeText(bytes, undefined, transcriptDecoding(options));
  const arriving = withinLimit(streamTranscript(text, options), maxWords);
  if (upload.isLive) return { parts: arriving };
  const parts = [];
  for await (const part of arriving) parts.push(part);
  return { parts, audio: form?.audio?.length ? await readAudio(form.audio) : undefined };
}

async function* withinLimit(parts: AsyncIterable<Transcript>, maxWords: number): AsyncGenerator<Transcript> {
  let count = 0;
  for await (const part of parts) {
    for (const { words } of part.stretches) count += Math.max(1, words.length);
    if (count > maxWords)
      throw new HttpError(413, `over the limit of ${maxWords.toLocaleString('en')} words`);
    yield part;
  }
}

async function readAudio(bytes: Uint8Array): Promise<Recording> {
  const { readRecording } = await import('../node/audio/read-recording.js');
  return readRecording(bytes, { maxSeconds: MAX_AUDIO_MINUTES * 60 }).catch((error: Error) => {
    throw new InputError(error.message, { file: 'audio' });
  });
}
