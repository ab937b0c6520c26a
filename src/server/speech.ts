// The transcript and the recording in a request.
import type { Recording } from '../core/audio/recording.js';
import { InputError } from '../core/input-error.js';
import type { ReaderOptions } from '../core/documents/read-options.js';
import { streamTranscript } from '../core/documents/stream.js';
import type { Transcript } from '../core/documents/transcript.js';
import { HttpError } from './http-error.js';
import { type Body, readBody } from './json-request.js';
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

export type SpeechBody = Body & { readonly recording?: Buffer };

export async function openBody(upload: Upload): Promise<SpeechBody> {
  if (!upload.isForm) return readBody(upload.bytes());
  const { transcript, audio } = await upload.form('transcript', 'audio');
  if (!transcript) throw new InputError('the form has no field "transcript"');
  return { options: {}, bytes: inChunks(transcript), recording: audio };
}

/** Each text as a transcript of its own. They count towards one limit. */
export async function readTexts(
  texts: readonly string[],
  options: ReaderOptions,
  maxWords: number,
): Promise<Transcript[][]> {
  const limit = wordLimit(maxWords);
  const transcripts: Transcript[][] = [];
  for (const [position, text] of texts.entries()) {
    const parts = streamTranscript([text], { from: 'text', ...options, file: `texts[${position}]` });
    transcripts.push(await Array.fromAsync(limit(parts)));
  }
  return transcripts;
}

/** A body that is not live is read to its end first, so that any fault in it gets a status of its own. */
export async function readSpeech(
  body: SpeechBody,
  isLive: boolean,
  options: ReaderOptions & { readonly format?: string },
  maxWords: number,
): Promise<UploadedSpeech> {
  if ('texts' in body) throw new InputError('this path takes one transcript, not a list of texts');
  const text = decodeText(body.bytes, undefined, transcriptDecoding(options));
  const arriving = wordLimit(maxWords)(streamTranscript(text, options));
  if (isLive) return { parts: arriving };
  const parts = await Array.fromAsync(arriving);
  return { parts, audio: body.recording?.length ? await readAudio(body.recording) : undefined };
}

function wordLimit(maxWords: number): (parts: AsyncIterable<Transcript>) => AsyncGenerator<Transcript> {
  let count = 0;
  return async function* (parts) {
    for await (const part of parts) {
      for (const { words } of part.stretches) count += Math.max(1, words.length);
      if (count > maxWords)
        throw new HttpError(413, `over the limit of ${maxWords.toLocaleString('en')} words`);
      yield part;
    }
  };
}

async function readAudio(bytes: Uint8Array): Promise<Recording> {
  const { readRecording } = await import('../node/audio/read-recording.js');
  return readRecording(bytes, { maxSeconds: MAX_AUDIO_MINUTES * 60 }).catch((error: Error) => {
    throw new InputError(error.message, { file: 'audio' });
  });
}
