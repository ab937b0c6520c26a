// AssemblyAI: a transcript, or its sentences or paragraphs. Times are milliseconds, and channels count from 1.
import * as z from 'zod';
import { channelNumber } from '../fields.js';
import { interleaveChannels, phraseOf, turnsOf } from '../stretches.js';
import {
  array,
  at,
  fromMilliseconds,
  list,
  mainLanguage,
  optionalText,
  recogniser,
  speaker,
  time,
} from './recogniser.js';

const word = z.object({ text: z.string(), start: time, end: time, speaker, channel: speaker });
const groups = list(z.object({ words: array(word), speaker, channel: speaker }));
const MARKS = ['audio_url', 'acoustic_model', 'audio_duration'];

export const assemblyAi = recogniser({
  recognises: (json) =>
    MARKS.some((key) => key in json && ('id' in json || 'status' in json)) ||
    [at(json, 'words'), at(json, 'utterances', 0, 'words')].some(isInMilliseconds),
  schema: z.object({
    status: z
      .literal('completed', { error: ({ input }) => `the job is ${JSON.stringify(input)}, not completed` })
      .nullish(),
    language_code: optionalText,
    text: optionalText,
    words: list(word),
    utterances: groups,
    sentences: groups,
    paragraphs: groups,
  }),
  read: (responses) => ({
    language: mainLanguage(responses.map((json) => json.language_code)),
    stretches: responses.flatMap(({ text = '', words, utterances, sentences, paragraphs }) => {
      const lacksSpeakers = utterances.length > 0 && !words.some((each) => each.speaker);
      const parts =
        words.length > 0 && !lacksSpeakers
          ? [{ words, speaker: undefined, channel: undefined }]
          : [...utterances, ...sentences, ...paragraphs];
      if (parts.length === 0) return phraseOf({ text });
      const pieces = parts.flatMap((part) =>
        part.words.map((each) => ({
          text: each.text,
          start: fromMilliseconds(each.start),
          end: fromMilliseconds(each.end),
          speaker: each.speaker ?? part.speaker,
          channel: channelNumber(each.channel ?? part.channel ?? '', 1),
        })),
      );
      return interleaveChannels(turnsOf(pieces));
    }),
  }),
});

/** Others also list words as `text`, `start` and `end`, but in seconds. */
function isInMilliseconds(words: unknown): boolean {
  if (!Array.isArray(words) || at(words, 0, 'text') === undefined) return false;
  return (
    words.every((each) => Number.isInteger(each?.end)) && words.some((each) => each.end - each.start >= 30)
  );
}
