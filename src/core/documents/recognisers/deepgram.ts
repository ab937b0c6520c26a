// Deepgram: a prerecorded response, or the messages of a live session.
import * as z from 'zod';
import { interleaveChannels, phraseOf, turnsOf } from '../stretches.js';
import type { Stretch } from '../transcript.js';
import { array, at, list, mainLanguage, optionalText, recogniser, speaker, time } from './recogniser.js';

const word = z.object({ word: z.string(), punctuated_word: optionalText, start: time, end: time, speaker });
const channel = z.object({
  detected_language: optionalText,
  alternatives: array(z.object({ transcript: optionalText, words: list(word), languages: list(z.string()) })),
});
const prerecorded = z.object({ results: z.object({ channels: array(channel) }) });
const live = z.object({ channel, is_final: z.boolean().nullish(), channel_index: list(z.number()) });
type Channel = z.infer<typeof channel> & { index: number; count: number };

const isNotice = (json: unknown): boolean =>
  /^(Metadata|SpeechStarted|UtteranceEnd)$/.test(String(at(json, 'type')));
const isLive = (json: unknown): boolean => at(json, 'channel', 'alternatives') !== undefined;

export const deepgram = recogniser({
  recognises: (json) => at(json, 'results', 'channels') !== undefined || isLive(json),
  schema: z.preprocess(
    (json) => (isNotice(json) ? {} : isLive(json) ? { live: json } : { prerecorded: json }),
    z.object({ live: live.optional(), prerecorded: prerecorded.optional() }),
  ),
  read(responses) {
    const channels = responses.flatMap(({ live, prerecorded }): Channel | Channel[] => {
      if (live)
        return live.is_final === false
          ? []
          : { ...live.channel, index: live.channel_index[0], count: live.channel_index[1] };
      return (
        prerecorded?.results.channels.map((each, index, all) => ({ ...each, index, count: all.length })) ?? []
      );
    });
    // With one channel in the response, Deepgram has mixed the recording's channels down.
    const stretches = channels.flatMap(({ index, count, ...each }) =>
      readChannel(each, count > 1 ? index : undefined),
    );
    return {
      language: mainLanguage(
        channels.map((each) => each.detected_language ?? each.alternatives[0]?.languages[0]),
      ),
      stretches: interleaveChannels(stretches),
    };
  },
});

function readChannel({ alternatives: [best] }: Pick<Channel, 'alternatives'>, channel?: number): Stretch[] {
  if (!best?.words.length) return [phraseOf({ text: best?.transcript ?? '', channel })];
  return turnsOf(best.words.map((each) => ({ ...each, text: each.punctuated_word ?? each.word, channel })));
}
