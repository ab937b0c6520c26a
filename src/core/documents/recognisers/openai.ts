// The OpenAI API: a response, or the events of a stream or a realtime session. With word times, only `text` is punctuated.
import * as z from 'zod/mini';
import { bare } from '../json-layout.js';
import { joinUnspaced, punctuateFrom } from '../punctuate.js';
import { phraseOf, type TimedText, turnsOf } from '../stretches.js';
import type { Stretch } from '../transcript.js';
import {
  type Anchored,
  at,
  list,
  mainLanguage,
  optionalText,
  recogniser,
  speaker,
  time,
} from './recogniser.js';

const timed = { start: time, end: time, speaker };
const response = z.object({
  ...timed,
  type: optionalText,
  item_id: optionalText,
  text: optionalText,
  transcript: optionalText,
  delta: optionalText,
  language: optionalText,
  words: list(z.object({ word: z.string(), ...timed })),
  segments: list(z.object({ text: z.string(), ...timed })),
});
type Response = Anchored<z.infer<typeof response>>;

const EVENT =
  /^(?:transcript\.text|conversation\.item\.input_audio_transcription)\.(delta|segment|done|completed)$/;
const kindOf = ({ type }: { type?: unknown }): string | undefined => EVENT.exec(String(type))?.[1];

export const openAi = recogniser({
  // Without word times, its responses are laid out as Whisper's.
  recognises: (json) =>
    kindOf(json) !== undefined ||
    (typeof json.text === 'string' &&
      (at(json, 'words', 0, 'word') !== undefined || (Array.isArray(json.words) && 'task' in json)) &&
      at(json, 'segments', 0, 'words', 0) === undefined &&
      !('start' in json || 'speaker' in json)),
  schema: response,
  listings: () => [
    bare('words[].word'),
    'segments.*.text',
    '(text|transcript)',
    { path: '[].delta', spansMessages: true },
  ],
  status(event) {
    const kind = kindOf(event);
    if (kind === 'delta' || kind === 'segment') return { isPartial: true, isIncrement: true };
    return kind ? { isPartial: false } : undefined;
  },
  read: (responses) => ({
    language: mainLanguage(responses.map(({ language }) => language)),
    stretches: responses.some(kindOf) ? readEvents(responses) : responses.flatMap(readResponse),
  }),
});

function readResponse({ text = '', words, segments, anchor }: Response): Stretch[] {
  if (words.length === 0) return (segments.length ? segments : [{ text, anchor }]).map(phraseOf);
  return turnsOf(
    punctuateFrom(
      text,
      words.map((word) => ({ ...word, text: word.word })),
    ),
  );
}

/** A stream says everything up to three times: in deltas, in segments, and whole. Segments have the most to tell. */
function readEvents(events: readonly Response[]): Stretch[] {
  const items: Partial<Record<string, TimedText[]>>[] = [];
  const open = new Map<string | undefined, (typeof items)[number]>();
  for (const event of events) {
    const kind = kindOf(event)?.replace('completed', 'done');
    if (!kind) continue;
    const item = open.get(event.item_id) ?? items[items.push({}) - 1];
    (item[kind] ??= []).push({ ...event, text: event.text ?? event.transcript ?? event.delta ?? '' });
    if (kind === 'done') open.delete(event.item_id);
    else open.set(event.item_id, item);
  }
  return items.flatMap(
    ({ segment, done, delta = [] }) => (segment ?? done)?.map(phraseOf) ?? turnsOf(joinUnspaced(delta)),
  );
}
