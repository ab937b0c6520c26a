// Google Cloud Speech-to-Text, v1 and v2, from REST or a client library.
import * as z from 'zod/mini';
import { roundTime, interleaveChannels, phraseOf, turnsOf } from '../stretches.js';
import type { Stretch } from '../transcript.js';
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

/** `"1.500s"`, or `{"seconds": "1", "nanos": 500000000}`, with any part that is zero left out. */
const duration = z.pipe(
  z.transform((value) => {
    if (typeof value === 'string') return value.replace(/s$/, '');
    if (typeof value !== 'object' || value === null) return value;
    return roundTime(Number(at(value, 'seconds') ?? 0) + Number(at(value, 'nanos') ?? 0) / 1e9);
  }),
  time,
);

const word = z.object({
  word: z.string(),
  startTime: duration,
  endTime: duration,
  startOffset: duration,
  endOffset: duration,
  speakerTag: z.nullish(z.number()),
  speakerLabel: speaker,
});
const result = z.object({
  alternatives: list(z.object({ transcript: optionalText, words: list(word) })),
  channelTag: z.nullish(z.number()),
  languageCode: optionalText,
  isFinal: z.nullish(z.boolean()),
  stability: z.nullish(z.number()),
});
type Word = z.infer<typeof word>;
type Result = z.infer<typeof result>;

const recording = z.object({ name: optionalText, results: list(result), failure: optionalText });

/** The results may be inside a long-running operation, or listed by file in a batch. */
function recordingsIn(json: unknown): { name?: string; results: unknown; failure?: unknown }[] {
  const results = at(json, 'response', 'results') ?? at(json, 'results');
  if (Array.isArray(results) || typeof results !== 'object' || results === null) return [{ results }];
  return Object.entries(results).flatMap(([name, file]) => {
    if (typeof file !== 'object') return [];
    const { inlineResult, inline_result, transcript, error, uri, cloudStorageResult, cloud_storage_result } =
      Object(file);
    const found = at(inlineResult ?? inline_result, 'transcript') ?? transcript;
    const elsewhere = uri || at(cloudStorageResult ?? cloud_storage_result, 'uri');
    const failure =
      at(error, 'message') || (!found && elsewhere ? `its transcript is in ${elsewhere}` : undefined);
    return { name, results: at(found, 'results'), failure };
  });
}

export const google = recogniser({
  recognises: (json) =>
    Object.keys(json).some((key) => /^total_?billed_?(time|duration)$/i.test(key)) ||
    (Array.isArray(json.results) && json.results.length === 0) ||
    recordingsIn(json).some(
      ({ name = '', results }) =>
        name.startsWith('gs://') ||
        (Array.isArray(results) && results.some((each) => at(each, 'alternatives'))),
    ),
  schema: z.pipe(
    z.transform((json): unknown => ({
      recordings: recordingsIn(json).map((each) => ({ ...each, results: withCamelCaseKeys(each.results) })),
    })),
    z.object({ recordings: list(recording) }),
  ),
  listings: () => ['**.alternatives.0.words[].word', '**.alternatives.0.transcript'],
  status({ recordings: [first] }) {
    const results = first?.results.filter(({ isFinal, stability }) => isFinal || stability) ?? [];
    return results.length > 0 ? { isPartial: !results.some(({ isFinal }) => isFinal) } : undefined;
  },
  read(responses) {
    // The messages of a live session name no file, and make up one recording.
    const recordings = Map.groupBy(
      responses.flatMap((json) => json.recordings),
      ({ name = '' }) => name,
    );
    const files = Array.from(recordings.values(), (parts) => ({
      ...parts[0],
      results: parts.flatMap(({ results }) => results),
    }));
    const spoken = files.filter(({ results }) => results.length > 0);
    return {
      language: mainLanguage(files.flatMap(({ results }) => results.map(({ languageCode }) => languageCode))),
      stretches: spoken.flatMap(({ name, results: all }) => {
        const results = all.some(({ isFinal }) => isFinal) ? all.filter(({ isFinal }) => isFinal) : all;
        const stretches = interleaveChannels(withoutRepeats(results).flatMap(readResult));
        if (spoken.length === 1) return stretches;
        return stretches.map((stretch) => ({
          ...stretch,
          speaker: [name, stretch.speaker].filter(Boolean).join('-'),
        }));
      }),
      warnings: files.flatMap(({ name, failure }) => (failure ? JSON.stringify(`${name}: ${failure}`) : [])),
    };
  },
});

/** With speakers, v1 ends with a result that lists every word from the start again. */
function withoutRepeats(results: readonly Result[]): Result[] {
  const channels = [...Map.groupBy(results, ({ channelTag }) => channelTag || 1)].sort(([a], [b]) => a - b);
  return channels.flatMap(([, channel]) => {
    const opening = channel.find((each) => each.alternatives[0]?.transcript || firstWordOf(each));
    const last = channel.findLastIndex((each) => opening && repeats(each, opening));
    return channel.slice(Math.max(0, last));
  });
}

function repeats(later: Result, opening: Result): boolean {
  const [word, first] = [later, opening].map(firstWordOf);
  if (!word || speakerOf(word) === undefined) return false;
  if (!first) return !later.alternatives[0].transcript?.trim();
  const end = word.endTime ?? word.endOffset;
  return end === null ? speakerOf(first) === undefined : end === (first.endTime ?? first.endOffset);
}

const firstWordOf = ({ alternatives }: Result): Word | undefined => alternatives[0]?.words[0];
const speakerOf = ({ speakerLabel, speakerTag }: Word): string | undefined =>
  speakerLabel || (speakerTag ? String(speakerTag) : undefined);

function readResult({ alternatives: [best], channelTag }: Result): Stretch[] {
  const channel = channelTag ? channelTag - 1 : undefined;
  if (!best?.words.length) return [phraseOf({ text: best?.transcript ?? '', anchor: best?.anchor, channel })];
  return turnsOf(
    best.words.map((each, i) => {
      const end = each.endTime ?? each.endOffset;
      const start = each.startTime ?? each.startOffset ?? (i === 0 && end !== null ? 0 : null);
      return { text: each.word, anchor: each.anchor, start, end, speaker: speakerOf(each), channel };
    }),
  );
}
