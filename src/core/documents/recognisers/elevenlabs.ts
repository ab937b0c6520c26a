// ElevenLabs Scribe: a transcript, one for each channel, or a live session's messages. Spaces are items too.
import * as z from 'zod/mini';
import { interleaveChannels, phraseOf, turnsOf } from '../stretches.js';
import {
  at,
  list,
  mainLanguage,
  optionalText,
  recogniser,
  speaker,
  time,
  withCamelCaseKeys,
} from './recogniser.js';

const channelIndex = z.nullish(z.number());
const transcript = z.object({
  text: optionalText,
  languageCode: optionalText,
  channelIndex,
  words: list(z.object({ text: z.string(), start: time, end: time, speakerId: speaker, channelIndex })),
});
const MESSAGE = /^(partial|committed)_transcript/;

const hasTypedWords = (json: unknown): boolean =>
  at(json, 'words', 0, 'text') !== undefined &&
  /^(word|spacing|audio_event)$/.test(String(at(json, 'words', 0, 'type')));

export const elevenLabs = recogniser({
  recognises: (json) =>
    MESSAGE.test(String(json.message_type ?? json.messageType)) ||
    [json, at(json, 'transcripts', 0), at(json, 'transcripts', 1)].some(hasTypedWords) ||
    ('language_probability' in json && 'language_code' in json && 'words' in json),
  schema: z.pipe(
    z.transform(withCamelCaseKeys),
    z.extend(transcript, { messageType: optionalText, transcripts: list(transcript) }),
  ),
  listings: () => ['(transcripts.*.)?words[].text', '(transcripts.*.)?text'],
  status: ({ messageType = '' }) =>
    MESSAGE.test(messageType)
      ? { isPartial: messageType.startsWith('partial'), revises: messageType.endsWith('timestamps'), turn: 0 }
      : undefined,
  read(responses) {
    const transcripts = responses.flatMap((json) => (json.transcripts.length > 0 ? json.transcripts : json));
    const stretches = transcripts.flatMap(({ text = '', words, channelIndex: shared, anchor }) =>
      words.length === 0
        ? phraseOf({ text, anchor, channel: shared ?? undefined })
        : turnsOf(
            words.map((word) => ({
              ...word,
              speaker: word.speakerId,
              channel: word.channelIndex ?? shared ?? undefined,
            })),
          ),
    );
    return {
      language: mainLanguage(transcripts.map(({ languageCode }) => languageCode)),
      stretches: interleaveChannels(stretches),
    };
  },
});
