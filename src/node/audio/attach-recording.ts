// Reads a recording and attaches it to a transcript, with the forced aligner for words that have no times.
import { availableParallelism } from 'node:os';
import { attachChannels, type TranscriptWithAudio } from '../../core/audio/attach-audio.js';
import { Channels } from '../../core/audio/channels.js';
import type { PitchOptions } from '../../core/audio/pitch-options.js';
import type { AudioSource } from '../../core/audio/recording.js';
import type { Transcript } from '../../core/documents/transcript.js';
import type { Aligner } from '../alignment/aligner.js';
import { measureInProcesses } from './measure-in-processes.js';
import { readRecording } from './read-recording.js';

const MAX_DEFAULT_THREADS = 8;

export interface AudioOptions extends PitchOptions {
  /** For words with no times: a name on the Hugging Face hub, a folder, or an aligner that is loaded. */
  readonly aligner?: string | Aligner;
  /** For alignment. The default is one for each core. */
  readonly threads?: number;
  readonly onProgress?: (stage: string, done: number, total: number) => void;
}

let lastAligner: { key: string; aligner: Aligner } | undefined;

/** The last aligner is kept, so that a run over many files loads it once. */
async function loadAligner(options: AudioOptions): Promise<Aligner> {
  const {
    aligner: source,
    threads = Math.min(MAX_DEFAULT_THREADS, availableParallelism()),
    onProgress,
  } = options;
  if (typeof source === 'object') return source;
  const key = `${threads} ${source}`;
  if (lastAligner?.key === key) return lastAligner.aligner;
  const { Aligner } = await import('../../node/alignment/aligner.js');
  const onDownload = (done: number, total: number): void =>
    onProgress?.('downloading the aligner', done, total);
  const aligner = await Aligner.load({ source, threads, onDownload });
  lastAligner = { key, aligner };
  return aligner;
}

/** `processes` share the measuring. Throws if the recording or the aligner cannot be read. */
export async function attachAudio(
  transcript: Transcript,
  audio: AudioSource | Channels,
  options: AudioOptions = {},
  processes = 1,
): Promise<TranscriptWithAudio> {
  const channels = audio instanceof Channels ? audio : new Channels(await readRecording(audio), options);
  return attachChannels(transcript, channels, {
    measure: (samples, measuring) => measureInProcesses(samples, measuring, processes),
    loadAligner: () => loadAligner(options),
    onProgress: options.onProgress,
  });
}
