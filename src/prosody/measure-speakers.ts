// A transcript's words with the sound behind them, for the tools that cannot work without it.
import groupBy from 'lodash-es/groupBy.js';
import type { AudioOptions } from '../node/audio/attach-recording.js';
import { frameAt, isTimed } from '../core/audio/intervals.js';
import type { Measurements } from '../core/audio/measure.js';
import { readRecording } from '../node/audio/read-recording.js';
import { InputError } from '../core/input-error.js';
import type { Speech } from '../core/parse/input.js';
import type { Part } from '../core/parse/pipeline.js';
import { checkedTranscript, type MessageOptions, type SpokenWord, spokenWords } from './spoken-words.js';
import type { Interval } from '../core/time.js';
import type { AudioSource } from '../core/audio/recording.js';
import type { OptionNames } from '../core/check-options.js';

export interface MeasureSpeakerOptions extends AudioOptions, MessageOptions {
  readonly audio: AudioSource;
}

export const MEASURE_OPTIONS: OptionNames<MeasureSpeakerOptions> = {
  audio: true,
  aligner: true,
  threads: true,
  pitchFloor: true,
  pitchCeiling: true,
  file: true,
  onWarning: true,
  onProgress: true,
};

export interface MeasuredSpeaker {
  readonly measured: Measurements;
  /** Those of the speaker's words that have times inside the recording, by start. There is at least one. */
  readonly words: readonly (SpokenWord & Interval)[];
}

/**
 * `words` keep the times that the user gave, and gain missing ones from the audio; `speakers` have them without any
 * pause that they swallowed, as has `heard`, which is ready for the parser.
 * Throws if no word can be heard, and warns of each speaker who cannot.
 */
export async function measureSpeakers(
  speech: Speech,
  options: MeasureSpeakerOptions,
): Promise<{ words: SpokenWord[]; speakers: MeasuredSpeaker[]; heard: Part }> {
  const { audio, file, onWarning } = options;
  const given = checkedTranscript(speech, options);
  const { attachAudio } = await import('../node/audio/attach-recording.js');
  const { transcript, frames, measurements, warnings } = await attachAudio(
    given,
    await readRecording(audio),
    options,
  ).catch((error) => {
    // With the recording read, only the aligner is left to fail.
    throw error instanceof InputError
      ? new InputError(`some words have no times, and cannot be aligned: ${error.message}`, { file })
      : error;
  });
  const words = spokenWords(transcript);
  const speakers = Object.values(groupBy(words, 'voice')).flatMap((own) => {
    const measured = measurements[own[0].stretch];
    const heard = own
      .filter(isTimed)
      .filter(({ start }) => measured && frameAt(start) < measured.f0Hz.length);
    return measured && heard.length > 0 ? { measured, words: heard.sort((a, b) => a.start - b.start) } : [];
  });

  if (speakers.length === 0) {
    if (warnings.length === 0) throw new InputError('no word has times inside the recording', { file });
    throw new InputError(
      warnings[0].replace(/, so .*/, '').replace('no voice is heard', '$&: there are no voiced frames'),
    );
  }
  for (const warning of warnings) onWarning?.(warning);
  const givenWords = spokenWords(given);
  return {
    words: words.map((word) => (isTimed(givenWords[word.index]) ? givenWords[word.index] : word)),
    speakers,
    heard: {
      ...transcript,
      stretches: transcript.stretches.map((stretch, at) => ({
        ...stretch,
        frames: frames[at],
        measured: measurements[at],
      })),
    },
  };
}
