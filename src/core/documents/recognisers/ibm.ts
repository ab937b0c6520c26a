// IBM Watson Speech to Text: a response, an asynchronous job that wraps one, or a live session's messages.
import * as z from 'zod/mini';
import { bare } from '../json-layout.js';
import { punctuateFrom } from '../punctuate.js';
import { phraseOf, turnsOf } from '../stretches.js';
import { array, at, list, recogniser, speaker, time } from './recogniser.js';

const alternative = z.object({ transcript: z.string(), timestamps: list(z.tuple([z.string(), time, time])) });
const response = z.object({
  results: list(
    z.object({
      final: z.nullish(z.boolean()),
      alternatives: array(alternative).check(z.refine((all) => all.length > 0, 'expected an alternative')),
    }),
  ),
  speaker_labels: list(z.object({ from: time, speaker })),
});

const isJob = (json: unknown): boolean => at(json, 'results', 0, 'results') !== undefined;

const TIMESTAMPS = '**.alternatives.0.timestamps[].0';

export const ibm = recogniser({
  recognises: (json) =>
    isJob(json) ||
    'result_index' in json ||
    at(json, 'results', 0, 'final') !== undefined ||
    at(json, 'results', 0, 'alternatives', 0, 'timestamps') !== undefined,
  schema: z.pipe(
    z.transform((json) => (isJob(json) ? json : { results: [json] })),
    z.object({ results: array(response) }),
  ),
  listings: () => [
    bare(TIMESTAMPS),
    '**.alternatives.0.transcript',
    bare('**.alternatives.0.word_confidence[].0'),
    { path: '**.speaker_labels[].from', refersTo: { path: TIMESTAMPS, key: '1' } },
  ],
  status({ results: [first] }) {
    const results = first?.results ?? [];
    return results.length > 0
      ? { isPartial: results.every(({ final }) => final === false) && first.speaker_labels.length === 0 }
      : undefined;
  },
  read(jobs) {
    const responses = jobs.flatMap(({ results }) => results);
    const speakerAt = new Map(
      responses.flatMap((json) => json.speaker_labels.map((label) => [label.from, label.speaker] as const)),
    );
    const all = responses.flatMap((json) => json.results);
    const results = all.some(({ final }) => final) ? all.filter(({ final }) => final !== false) : all;
    let speaker: string | undefined;
    return {
      stretches: results.flatMap(({ alternatives: [{ transcript, timestamps, anchor }] }) => {
        if (timestamps.length === 0) return phraseOf({ text: transcript, anchor });
        const pieces = timestamps.map(({ 0: text, 1: start, 2: end, anchor }) => ({
          text,
          anchor,
          start,
          end,
          speaker: (speaker = speakerAt.get(start) ?? speaker),
        }));
        return turnsOf(punctuateFrom(transcript, pieces));
      }),
    };
  },
});
