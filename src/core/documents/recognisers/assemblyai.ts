// AssemblyAI: a transcript, its sentences or paragraphs, or a live session's messages. Times are milliseconds, and channels count from 1.
import * as z from 'zod/mini';
import { channelNumber } from '../fields.js';
import { punctuateFrom } from '../punctuate.js';
import { endingTurn, interleaveChannels, phraseOf, turnsOf } from '../stretches.js';
import {
  array,
  at,
  milliseconds,
  list,
  mainLanguage,
  optionalText,
  recogniser,
  speaker,
} from './recogniser.js';

const word = z.object({
  text: z.string(),
  start: milliseconds,
  end: milliseconds,
  speaker,
  channel: speaker,
});
const groups = list(z.object({ words: array(word), speaker, channel: speaker }));
const MARKS = ['audio_url', 'acoustic_model', 'audio_duration'];

export const assemblyAi = recogniser({
  recognises: (json) =>
    (json.type === 'Turn' && 'turn_order' in json) ||
    /^(Partial|Final)Transcript$/.test(String(json.message_type)) ||
    MARKS.some((key) => key in json && ('id' in json || 'status' in json)) ||
    [at(json, 'words'), at(json, 'utterances', 0, 'words')].some(isInMilliseconds),
  schema: z.object({
    status: z.nullish(
      z.literal('completed', { error: ({ input }) => `the job is ${JSON.stringify(input)}, not completed` }),
    ),
    language_code: optionalText,
    text: optionalText,
    words: list(word),
    utterances: groups,
    sentences: groups,
    paragraphs: groups,
    message_type: optionalText,
    transcript: optionalText,
    speaker_label: speaker,
    turn_order: z.nullish(z.number()),
    turn_is_formatted: z.nullish(z.boolean()),
    end_of_turn: z.nullish(z.boolean()),
  }),
  listings: () => [
    'words[].text',
    '(utterances|sentences|paragraphs).*.words[].text',
    '(utterances|sentences|paragraphs).*.text',
    '(text|transcript)',
    'utterance',
  ],
  status({ message_type, turn_order: turn, turn_is_formatted, end_of_turn }) {
    if (turn == null) return message_type ? { isPartial: message_type === 'PartialTranscript' } : undefined;
    return {
      turn,
      isPartial: !end_of_turn,
      endsTurn: Boolean(end_of_turn),
      revises: Boolean(turn_is_formatted),
    };
  },
  read: (responses) => ({
    language: mainLanguage(responses.map((json) => json.language_code)),
    stretches: responses.flatMap(({ text = '', words, utterances, sentences, paragraphs, ...json }) => {
      const lacksSpeakers = utterances.length > 0 && !words.some((each) => each.speaker);
      const parts =
        words.length > 0 && !lacksSpeakers
          ? [{ words, speaker: json.speaker_label, channel: undefined }]
          : [...utterances, ...sentences, ...paragraphs];
      if (parts.length === 0) return phraseOf({ text: json.transcript ?? text, anchor: json.anchor });
      const pieces = parts.flatMap((part) =>
        part.words.map((each) => ({
          ...each,
          speaker: each.speaker ?? part.speaker,
          channel: channelNumber(each.channel ?? part.channel ?? '', 1),
        })),
      );
      // In a formatted turn, only the running text may have the marks.
      const written = json.turn_is_formatted && json.end_of_turn ? json.transcript : undefined;
      const turns = interleaveChannels(turnsOf(written ? punctuateFrom(written, pieces) : pieces));
      return json.end_of_turn ? endingTurn(turns) : turns;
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
