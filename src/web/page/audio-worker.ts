// Work on a whole recording. Each job gets a worker of its own, which is ended to cancel it.
import { expose } from 'comlink';
import { attachChannels } from '../../core/audio/attach-audio.js';
import { Channels } from '../../core/audio/channels.js';
import type { Measurements } from '../../core/audio/measure.js';
import { measureProsody, type SentenceToMeasure } from '../../core/audio/prosody/word-prosody.js';
import { channelSamples, recordingFromBlocks, type Samples } from '../../core/audio/recording.js';
import type { Transcript } from '../../core/documents/transcript.js';
import type { Part } from '../../core/parse/pipeline.js';
import { muLawWav } from './mu-law-wav.js';

export interface MeasuredTranscript {
  /** With the recording's pauses and frames, as the parser takes it. */
  readonly part: Part;
  /** For each stretch, its channel's pitch and energy, unless the recording does not match it. */
  readonly measurements: readonly (Measurements | undefined)[];
  readonly warnings: readonly string[];
}

const api = {
  async measure(transcript: Transcript, samples: Samples, file: string): Promise<MeasuredTranscript> {
    const channels = new Channels(await recordingFromBlocks([samples], { file }));
    const { transcript: timed, frames, measurements, warnings } = await attachChannels(transcript, channels);
    return {
      part: {
        ...timed,
        stretches: timed.stretches.map((stretch, at) => ({ ...stretch, frames: frames[at] })),
      },
      measurements,
      // The page has its own notice for words with no times, which offers to align them.
      warnings: warnings.filter((warning) => !warning.includes('aligned only in Node')),
    };
  },

  /** By word index. */
  prominences(sentences: readonly SentenceToMeasure[]): Map<number, number | null> {
    const measured = measureProsody(sentences).sentences;
    return new Map(
      sentences.flatMap(({ words }, row) =>
        words.map(({ index }, at) => [index, measured[row][at].prominence] as const),
      ),
    );
  },

  async compress(samples: Samples): Promise<Blob> {
    return new Blob([muLawWav(channelSamples(await recordingFromBlocks([samples])))]);
  },
};

export type AudioApi = typeof api;
expose(api);
