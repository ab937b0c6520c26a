// Deepgram: a prerecorded response, or the messages of a live session, Flux's included.
import * as z from 'zod/mini';
import { bare } from '../json-layout.js';
import { endingTurn, interleaveChannels, phraseOf, turnsOf } from '../stretches.js';
import type { Stretch } from '../transcript.js';
import { array, at, list, mainLanguage, optionalText, recogniser, speaker, time } from './recogniser.js';

const word = z.object({ word: z.string(), punctuated_word: optionalText, start: time, end: time, speaker });
const channel = z.object({
  detected_language: optionalText,
  alternatives: array(z.object({ transcript: optionalText, words: list(word), languages: list(z.string()) })),
});
const prerecorded = z.object({ results: z.object({ channels: array(channel) }) });
const live = z.object({
  channel,
  is_final: z.nullish(z.boolean()),
  speech_final: z.nullish(z.boolean()),
  channel_index: list(z.number()),
});
const flux = z.object({
  event: z.string(),
  turn_index: z.number(),
  audio_window_start: time,
  audio_window_end: time,
  transcript: optionalText,
  words: list(word),
  languages: list(z.string()),
});
type Channel = z.infer<typeof channel> & { index: number; count: number };

const isFlux = (json: unknown): boolean => at(json, 'type') === 'TurnInfo';
const isLive = (json: unknown): boolean => at(json, 'channel', 'alternatives') !== undefined;

const BEST = '**.alternatives.0';

export const deepgram = recogniser({
  recognises: (json) => at(json, 'results', 'channels') !== undefined || isLive(json) || isFlux(json),
  schema: z.pipe(
    z.transform((json): unknown => {
      if (isLive(json)) return { live: json };
      if (isFlux(json)) return { flux: json };
      return typeof at(json, 'type') === 'string' ? { notice: at(json, 'type') } : { prerecorded: json };
    }),
    z.object({
      live: z.optional(live),
      flux: z.optional(flux),
      prerecorded: z.optional(prerecorded),
      notice: optionalText,
    }),
  ),
  listings: () => [
    ...[`${BEST}.`, 'results.utterances.*.', ''].flatMap((holder) => [
      `${holder}words[].punctuated_word`,
      holder ? bare(`${holder}words[].word`) : 'words[].word',
      `${holder}transcript`,
    ]),
    ...[BEST, 'results'].flatMap((holder) => [
      `${holder}.paragraphs.transcript`,
      `${holder}.paragraphs.paragraphs.*.sentences.*.text`,
    ]),
  ],
  status({ live, flux, notice }) {
    if (flux)
      return {
        turn: flux.turn_index,
        isPartial: flux.event !== 'EndOfTurn',
        endsTurn: flux.event === 'EndOfTurn',
      };
    if (live) return { isPartial: live.is_final === false, endsTurn: Boolean(live.speech_final) };
    return notice === 'UtteranceEnd' ? { isPartial: false, endsTurn: true } : undefined;
  },
  read(responses) {
    const channels = responses.flatMap(({ live, prerecorded }): Channel | Channel[] => {
      if (live) return { ...live.channel, index: live.channel_index[0], count: live.channel_index[1] };
      return (
        prerecorded?.results.channels.map((each, index, all) => ({ ...each, index, count: all.length })) ?? []
      );
    });
    // With one channel in the response, Deepgram has mixed the recording's channels down.
    const stretches = channels.flatMap(({ index, count, ...each }) =>
      readChannel(each, count > 1 ? index : undefined),
    );
    const turns = responses.flatMap(({ flux, anchor }) => (flux ? readTurn(flux, anchor) : []));
    return {
      language: mainLanguage([
        ...responses.map(({ flux }) => flux?.languages[0]),
        ...channels.map((each) => each.detected_language ?? each.alternatives[0]?.languages[0]),
      ]),
      stretches: [...interleaveChannels(stretches), ...turns],
    };
  },
});

function readTurn(
  { event, words, transcript = '', ...turn }: z.infer<typeof flux>,
  anchor?: number,
): Stretch[] {
  const pieces = words.map((each) => ({ ...each, text: each.word }));
  const { words: spoken } = turnsOf(pieces).at(0) ?? phraseOf({ text: transcript, anchor });
  const stretches = [{ start: turn.audio_window_start, end: turn.audio_window_end, words: spoken }];
  return event === 'EndOfTurn' ? endingTurn(stretches) : stretches;
}

function readChannel({ alternatives: [best] }: Pick<Channel, 'alternatives'>, channel?: number): Stretch[] {
  if (!best?.words.length) return [phraseOf({ text: best?.transcript ?? '', anchor: best?.anchor, channel })];
  return turnsOf(best.words.map((each) => ({ ...each, text: each.punctuated_word ?? each.word, channel })));
}
