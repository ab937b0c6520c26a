// The OpenAI API. With word times, only `text` is punctuated.
import * as z from 'zod';
import { punctuateFrom } from '../punctuate.js';
import { phraseOf, turnsOf } from '../stretches.js';
import { at, list, mainLanguage, optionalText, recogniser, speaker, time } from './recogniser.js';

const timed = { start: time, end: time, speaker };

export const openAi = recogniser({
  // Without word times, its responses are laid out as Whisper's.
  recognises: (json) =>
    typeof json.text === 'string' &&
    at(json, 'words', 0, 'word') !== undefined &&
    at(json, 'segments', 0, 'words', 0) === undefined &&
    !('start' in json || 'speaker' in json),
  schema: z.object({
    text: z.string(),
    language: optionalText,
    words: list(z.object({ word: z.string(), ...timed })),
    segments: list(z.object({ text: z.string(), ...timed })),
  }),
  read: (responses) => ({
    language: mainLanguage(responses.map(({ language }) => language)),
    stretches: responses.flatMap(({ text, words, segments }) => {
      if (words.length === 0) return (segments.length ? segments : [{ text }]).map(phraseOf);
      return turnsOf(
        punctuateFrom(
          text,
          words.map((word) => ({ ...word, text: word.word })),
        ),
      );
    }),
  }),
});
