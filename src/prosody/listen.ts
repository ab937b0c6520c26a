// A transcript's words with the sound behind them, for the tools that cannot work without it.
import groupBy from 'lodash-es/groupBy.js';
import type { HearOptions } from '../alignment/hear.js';
import { frameAt, type Interval, isTimed } from '../audio/intervals.js';
import type { Measurements } from '../audio/measure.js';
import { type AudioSource, readRecording } from '../audio/read-recording.js';
import { InputError } from '../input-error.js';
import { partOf, type Speech } from '../parser/input.js';
import { repairTimes, type TimedWord } from '../parser/times.js';
import { voiceKey } from '../transcript/stretches.js';
import type { Transcript } from '../transcript/transcript.js';

export interface ListenOptions extends HearOptions {
  readonly audio: AudioSource;
  /** What messages call the transcript. */
  readonly file?: string;
  readonly onWarning?: (message: string) => void;
}

export interface SpokenWord extends TimedWord {
  readonly speaker: string | null;
  /** Its position among all the words of the input, and that of its stretch. */
  readonly index: number;
  readonly stretch: number;
}

export interface HeardSpeaker {
  readonly measured: Measurements;
  /** Those of the speaker's words that have times inside the recording, by start. There is at least one. */
  readonly words: readonly (SpokenWord & Interval)[];
}

/** Without times that run backwards. Throws if there is no word. */
export function checkedTranscript(
  speech: Speech,
  { file, onWarning }: Pick<ListenOptions, 'file' | 'onWarning'>,
): Transcript {
  let backwards: string | undefined;
  const given = partOf(speech);
  const stretches = given.stretches.map((stretch) => ({
    ...stretch,
    words: repairTimes(stretch.words, ({ word }) => (backwards ??= word)),
  }));
  if (stretches.every(({ words }) => words.length === 0))
    throw new InputError('there are no words', { file });
  if (backwards !== undefined)
    onWarning?.(`${file ? `${file}: ` : ''}time runs backwards at ${JSON.stringify(backwards)}`);

  return { ...given, stretches };
}

export function spokenWords(transcript: Transcript): SpokenWord[] {
  let index = 0;
  return transcript.stretches.flatMap(({ speaker = null, words }, stretch) =>
    words.map(({ word, start = null, end = null }) => ({
      speaker,
      word,
      index: index++,
      start,
      end,
      stretch,
    })),
  );
}

/**
 * `words` keep the times that the user gave, and gain missing ones from the audio; `speakers` have them without any
 * pause that they swallowed. Throws if no word can be heard, and warns of each speaker who cannot.
 */
export async function listen(
  speech: Speech,
  options: ListenOptions,
): Promise<{ words: SpokenWord[]; speakers: HeardSpeaker[] }> {
  const { audio, file, onWarning } = options;
  const given = checkedTranscript(speech, options);
  const { hear } = await import('../alignment/hear.js');
  const { transcript, measurements, warnings } = await hear(given, await readRecording(audio), options).catch(
    (error) => {
      // With the recording read, only the aligner is left to fail.
      throw error instanceof InputError
        ? new InputError(`some words have no times, and cannot be aligned: ${error.message}`, { file })
        : error;
    },
  );
  const words = spokenWords(transcript);
  const voices = groupBy(words, ({ stretch }) => voiceKey(transcript.stretches[stretch]));
  const speakers = Object.values(voices).flatMap((own) => {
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
  };
}

/** Cuts items that come in time order wherever `isBreak` holds. It is given the silence between them. */
export function splitRuns<Item extends Interval>(
  items: readonly Item[],
  isBreak: (pause: number, last: Item, next: Item) => boolean,
): Item[][] {
  const runs: Item[][] = [];
  let reached = -Infinity;
  items.forEach((item, at) => {
    if (at === 0 || isBreak(item.start - reached, items[at - 1], item)) runs.push([]);
    runs[runs.length - 1].push(item);
    reached = Math.max(reached, item.end);
  });
  return runs;
}

export const rounded = (value: number): number => Math.round(value * 1000) / 1000;
