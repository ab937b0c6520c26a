// Speechmatics: json-v2 from a job or a live session, and the older format 1.
import * as z from 'zod/mini';
import { endOf } from '../fields.js';
import { attachMarks, type Item } from '../punctuate.js';
import { interleave, turnsOf } from '../stretches.js';
import {
  type Anchored,
  at,
  list,
  mainLanguage,
  optionalText,
  recogniser,
  speaker,
  speakerByTime,
  time,
} from './recogniser.js';
import { hasLetters } from '../letters.js';

const result = z.object({
  type: optionalText,
  start_time: time,
  end_time: time,
  attaches_to: z.nullish(z.enum(['previous', 'next', 'both', 'none'])),
  channel: optionalText,
  alternatives: list(z.object({ content: z.string(), speaker, language: optionalText })),
});
const oldItem = z.object({ name: z.string(), time, duration: time });
const response = z.object({
  message: optionalText,
  channel: optionalText,
  metadata: z.nullish(z.object({ transcription_config: z.nullish(z.object({ language: optionalText })) })),
  results: list(result),
  job: z.nullish(z.object({ lang: optionalText })),
  words: list(oldItem),
  speakers: list(oldItem),
});
type Response = z.infer<typeof response>;

export const speechmatics = recogniser({
  recognises: (json) =>
    at(json, 'results', 0, 'alternatives', 0, 'content') !== undefined ||
    at(json, 'words', 0, 'name') !== undefined ||
    ('job' in json && 'format' in json),
  schema: response,
  listings: () => [
    { path: 'results[].alternatives.0.content', spansMessages: true },
    { path: '(metadata.)?transcript', spansMessages: true },
    'words[].name',
  ],
  status({ message }) {
    if (message === 'EndOfUtterance') return { isPartial: false, endsTurn: true };
    return message ? { isPartial: message === 'AddPartialTranscript', endsTurn: false } : undefined;
  },
  read(all) {
    const responses = all.filter(({ message = 'AddTranscript' }) =>
      /^Add(Partial)?Transcript$/.test(message),
    );
    const results = responses.flatMap((json) =>
      json.results.map((each) => ({ ...each, channel: each.channel ?? json.channel })),
    );
    const channels = [...new Set(results.map(({ channel }) => channel))];
    const items = channels.flatMap((channel) =>
      attachMarks(results.filter((each) => each.channel === channel).map(itemOf)),
    );
    const stretches = turnsOf([...items, ...attachMarks(responses.flatMap(oldItems))]);
    const [{ job, metadata } = {} as Response] = responses;
    const heard = mainLanguage(results.map(({ alternatives }) => alternatives[0]?.language));
    return {
      language: heard ?? metadata?.transcription_config?.language ?? job?.lang,
      stretches: channels.length > 1 ? interleave(stretches) : stretches,
    };
  },
});

function itemOf({
  type,
  start_time,
  end_time,
  attaches_to,
  channel,
  alternatives: [best],
  anchor,
}: Anchored<z.infer<typeof result>>): Item {
  const attaches = attaches_to ?? (type === 'punctuation' ? 'previous' : 'none');
  // UU is an unknown speaker. A channel has the user's own label, or else channel_1 and so on.
  const named = best?.speaker === 'UU' ? undefined : best?.speaker;
  const number = /^channel_(\d+)$/i.exec(channel ?? '')?.[1];
  return {
    text: best?.content ?? '',
    anchor,
    start: start_time,
    end: end_time,
    speaker: [channel, named].filter(Boolean).join('-') || undefined,
    channel: number ? Number(number) - 1 : undefined,
    attaches: attaches === 'none' ? undefined : attaches,
  };
}

function oldItems({ words, speakers }: Response): Item[] {
  const speakerAt = speakerByTime(speakers.map(({ name, time }) => ({ name, start: time })));
  return words.map(({ name, time, duration, anchor }) => {
    const attaches = hasLetters(name) ? undefined : 'previous';
    return {
      text: name,
      anchor,
      start: time,
      end: endOf(time, duration),
      speaker: speakerAt(time),
      attaches,
    };
  });
}
