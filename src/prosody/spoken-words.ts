// A transcript as one list of words, which the tools' rows follow.
import { InputError } from '../core/input-error.js';
import { partOf, type Speech } from '../core/parse/input.js';
import { repairTimes, type TimedWord } from '../core/segment/times.js';
import { speakerKeyOf } from '../core/documents/stretches.js';
import type { Transcript } from '../core/documents/transcript.js';

export interface MessageOptions {
  /** What messages call the transcript. */
  readonly file?: string;
  readonly onWarning?: (message: string) => void;
}

export interface SpokenWord extends TimedWord {
  readonly speaker: string | null;
  /** Tells speakers apart even where only their channels do. */
  readonly voice: string;
  /** Its position among all the words of the input, and that of its stretch. */
  readonly index: number;
  readonly stretch: number;
}

/** Without times that run backwards. Throws if there is no word. */
export function checkedTranscript(speech: Speech, { file, onWarning }: MessageOptions): Transcript {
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

export function spokenWords({ stretches }: Transcript): SpokenWord[] {
  let index = 0;
  return stretches.flatMap(({ speaker = null, channel, words }, stretch) => {
    const voice = speakerKeyOf({ speaker, channel });
    return words.map(({ word, start = null, end = null }) => ({
      speaker,
      voice,
      word,
      index: index++,
      start,
      end,
      stretch,
    }));
  });
}
