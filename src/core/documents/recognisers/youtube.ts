// YouTube's captions: the list that youtube-transcript-api and its kin give, or the json3 that yt-dlp saves.
import * as z from 'zod/mini';
import { endOf } from '../fields.js';
import { phraseOf, turnsOf } from '../stretches.js';
import type { Stretch } from '../transcript.js';
import {
  at,
  list,
  mainLanguage,
  milliseconds,
  optionalText,
  recogniser,
  speaker,
  time,
} from './recogniser.js';

const event = z.object({
  tStartMs: milliseconds,
  dDurationMs: milliseconds,
  segs: list(z.object({ utf8: z.string(), tOffsetMs: milliseconds })),
});

export const youTube = recogniser({
  recognises: (json) =>
    at(json, 'events', 0, 'tStartMs') !== undefined ||
    (typeof json.text === 'string' &&
      'duration' in json &&
      ('start' in json || 'offset' in json) &&
      !('end' in json || 'words' in json)),
  schema: z.object({
    text: optionalText,
    start: time,
    offset: time,
    duration: time,
    lang: optionalText,
    speaker,
    events: list(event),
  }),
  listings: () => ['text', 'events.*.segs.*.utf8'],
  read(responses) {
    const stretches = responses
      .flatMap(({ text = '', offset, duration, events, ...line }) => {
        const start = line.start ?? offset;
        return events.length > 0
          ? events.map(readEvent)
          : phraseOf({ ...line, text, start, end: endOf(start, duration) });
      })
      .filter(({ words }) => words.length > 0);
    return {
      language: mainLanguage(responses.map(({ lang }) => lang)),
      // A line stays on the screen while the next is spoken.
      stretches: stretches.map((stretch, position) => {
        const next = stretches[position + 1]?.start ?? Infinity;
        return next > (stretch.start ?? Infinity) && next < (stretch.end ?? 0)
          ? { ...stretch, end: next }
          : stretch;
      }),
    };
  },
});

function readEvent({ tStartMs: start, dDurationMs, segs }: z.infer<typeof event>): Stretch {
  const words = segs.some(({ tOffsetMs }) => tOffsetMs !== null)
    ? turnsOf(
        segs.map(({ utf8, tOffsetMs, anchor }) => ({
          text: utf8,
          start: endOf(start, tOffsetMs ?? 0),
          anchor,
        })),
      )
    : segs.map(({ utf8, anchor }) => phraseOf({ text: utf8, anchor }));
  return { start, end: endOf(start, dDurationMs), words: words.flatMap((stretch) => stretch.words) };
}
