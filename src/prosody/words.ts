// `prosody words`: what `parse --prosody` gives each word, as a list of the input's words and in any language.
import {
  measureProsody,
  NO_PROSODY,
  type PassageProsody,
  type Prosody,
} from '../core/audio/prosody/word-prosody.js';
import { InputError } from '../core/input-error.js';
import type { Speech } from '../core/parse/input.js';
import type { Timed } from '../core/time.js';
import { findSentences, type ParserOption } from './find-sentences.js';
import { measureSpeakers, type MeasureSpeakerOptions } from './measure-speakers.js';

export type WordProsodyOptions = MeasureSpeakerOptions & ParserOption;

export interface WordProsody extends Timed, Prosody {
  readonly speaker: string | null;
  /** Counted from 1. Null for a blank word that is in none. */
  readonly sentence: number | null;
  readonly word: string;
  readonly index: number;
}

/** `words` has every word of the input, in its order. `passages` come in time order, and are what is drawn. */
export async function measureWordProsody(
  speech: Speech,
  options: WordProsodyOptions,
): Promise<{ words: WordProsody[]; passages: PassageProsody[] }> {
  const { words, heard } = await measureSpeakers(speech, options);
  const found = await findSentences(heard, options);
  const { sentences, passages } = measureProsody(
    found.map((own) => {
      const { speaker = null, channel, measured } = heard.stretches[words[own[0].index].stretch];
      return { speaker, channel, measured, words: own };
    }),
    heard.phones,
  );
  if (sentences.flat().every(({ prominence }) => prominence === null))
    throw new InputError('the recording has no voiced frames during these words', { file: options.file });

  const rows: WordProsody[] = words.map(({ speaker, word, index, start, end }) => ({
    speaker,
    sentence: null,
    word,
    index,
    start,
    end,
    ...NO_PROSODY,
  }));
  found.forEach((own, position) =>
    own.forEach(({ index }, at) =>
      Object.assign(rows[index], sentences[position][at], { sentence: position + 1 }),
    ),
  );
  return { words: rows, passages };
}
