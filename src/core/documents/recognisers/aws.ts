// Amazon Transcribe's batch output.
import * as z from 'zod/mini';
import { attachMarks } from '../punctuate.js';
import { interleaveChannels, phraseOf, turnsOf } from '../stretches.js';
import type { Stretch } from '../transcript.js';
import { array, at, list, mainLanguage, optionalText, recogniser, speaker, time } from './recogniser.js';

const item = z.object({
  type: optionalText,
  start_time: time,
  end_time: time,
  speaker_label: speaker,
  channel_label: optionalText,
  language_code: optionalText,
  alternatives: array(z.object({ content: z.string() })).check(
    z.refine((all) => all.length > 0, 'expected an alternative'),
  ),
});
const speakerSegment = z.object({ speaker_label: speaker, items: list(z.object({ start_time: time })) });
const results = z.object({
  language_code: optionalText,
  transcripts: list(z.object({ transcript: z.string() })),
  items: list(item),
  speaker_labels: z.nullish(z.object({ segments: list(speakerSegment) })),
  channel_labels: z.nullish(
    z.object({ channels: list(z.object({ channel_label: z.string(), items: list(item) })) }),
  ),
});

const ITEMS = 'results.items[].alternatives.0.content';

export const aws = recogniser({
  recognises: (json) => ['transcripts', 'items', 'channel_labels'].some((key) => at(json, 'results', key)),
  schema: z.object({ results }),
  listings: () => [
    'results.channel_labels.channels.*.items[].alternatives.0.content',
    ITEMS,
    'results.(transcripts|audio_segments).*.transcript',
    'results.segments.*.alternatives.0.transcript',
    'results.segments.*.alternatives.0.items[].content',
    {
      path: 'results.speaker_labels.segments.*.items[].start_time',
      refersTo: { path: ITEMS, key: 'start_time' },
    },
    { path: 'results.audio_segments.*.items[]', refersTo: { path: ITEMS, key: 'id' } },
  ],
  read: (responses) => ({
    language: mainLanguage(
      responses.flatMap(
        ({ results }) => results.language_code ?? results.items.map((each) => each.language_code),
      ),
    ),
    stretches: responses.flatMap(({ results }) => readResults(results)),
  }),
});

function readResults({
  transcripts,
  items,
  speaker_labels,
  channel_labels,
}: z.infer<typeof results>): readonly Stretch[] {
  // Older jobs name the speaker only in a second list, by each word's start.
  const speakerAt = new Map(
    speaker_labels?.segments.flatMap((segment) =>
      segment.items.map((each) => [each.start_time, segment.speaker_label] as const),
    ),
  );
  const byChannel = channel_labels?.channels.flatMap(({ channel_label, items }) =>
    items.map((each) => ({ ...each, channel_label })),
  );
  const all = byChannel?.length ? byChannel : items;
  if (all.length === 0)
    return transcripts.map(({ transcript, anchor }) => phraseOf({ text: transcript, anchor }));
  const pieces = attachMarks(
    all.map((each) => ({
      text: each.alternatives[0].content,
      anchor: each.anchor,
      start: each.start_time,
      end: each.end_time,
      speaker: each.speaker_label ?? speakerAt.get(each.start_time) ?? each.channel_label,
      channel: /^ch_\d+$/.test(each.channel_label ?? '') ? Number(each.channel_label?.slice(3)) : undefined,
      attaches: each.type === 'punctuation' ? 'previous' : undefined,
    })),
  );
  return interleaveChannels(turnsOf(pieces));
}
