// Has the service find word times in the recording. This is all that the page ever sends anywhere.
import type { Sentence, Transcript } from '../index.js';
import type { ServiceLimits } from './host.js';
import type { PageRecording } from './player.js';
import { inAudioWorker, samplesToSend } from './workers.js';

/** Room in the body for the form's own headers. */
const FORM_BYTES = 1000;

const megabytes = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MB`;

async function requestFor(
  { stretches }: Transcript,
  { file, sound }: PageRecording,
  { maxBodyBytes, maxAudioMinutes }: ServiceLimits,
  abort: AbortSignal,
): Promise<FormData> {
  const maxSeconds = 60 * maxAudioMinutes;
  if (sound.duration > maxSeconds)
    throw new Error(`The service aligns at most ${maxAudioMinutes} minutes. Nothing was sent.`);
  const linesOf = (keepsChannels: boolean): Blob =>
    new Blob(
      stretches.map(({ speaker, channel, start, end, words }) => {
        const plain = words.map(({ word, start, end }) => ({ word, start, end }));
        return `${JSON.stringify({ speaker, channel: keepsChannels ? channel : undefined, start, end, words: plain })}\n`;
      }),
    );
  const room = maxBodyBytes - linesOf(true).size - FORM_BYTES;
  // The service reads these formats without ffmpeg.
  const goesAsItIs =
    /\.(wav|flac|mp3|ogg|opus)$/i.test(file.name) &&
    file.size <= room &&
    sound.duration * sound.numberOfChannels <= maxSeconds;
  const audio = goesAsItIs ? file : await inAudioWorker(abort, (api) => api.compress(samplesToSend(sound)));
  if (audio.size > room)
    throw new Error(
      `The recording would take ${megabytes(audio.size)}, and this service takes ${megabytes(maxBodyBytes)}. Nothing was sent. ` +
        'Open a smaller copy, such as an MP3 or Opus file, or have the limit of the service raised.',
    );
  const body = new FormData();
  body.set('transcript', linesOf(goesAsItIs));
  body.set('audio', audio);
  return body;
}

/** The transcript with the times that were found. */
export async function align(
  transcript: Transcript,
  recording: PageRecording,
  limits: ServiceLimits,
  abort: AbortSignal,
): Promise<Transcript> {
  const body = await requestFor(transcript, recording, limits, abort);
  const response = await fetch('parse?from=jsonl', { method: 'POST', body, signal: abort }).catch(() => {
    throw new Error('The service does not answer.');
  });
  const text = await response.text();
  // A proxy in front of the service may refuse with a page of its own.
  if (!response.ok && !text.startsWith('{'))
    throw new Error(`The service answered with status ${response.status}.`);
  const lines: (Sentence | { error: string })[] = text
    .split('\n')
    .flatMap((line) => (line ? JSON.parse(line) : []));
  const found = new Map<number, { start: number; end: number }>();
  for (const line of lines) {
    if ('error' in line) throw new Error(`The service could not align the words: ${line.error}`);
    for (const { index, start, end, estimated } of line.words)
      if (start !== null && end !== null && !estimated) found.set(index, { start, end });
  }
  if (found.size === 0)
    throw new Error('The words were not found in the recording. Check that it is the right one.');
  let index = 0;
  const stretches = transcript.stretches.map((stretch) => ({
    ...stretch,
    words: stretch.words.map((word) => ({ ...word, ...found.get(index++) })),
  }));
  return { ...transcript, stretches };
}
