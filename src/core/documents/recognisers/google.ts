// Google Cloud Speech-to-Text, v1 and v2, from REST or a client library.
import groupBy from 'lodash-es/groupBy.js';
import * as z from 'zod';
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
const duration = z.preprocess((value) => {
  if (typeof value === 'string') return value.replace(/s$/, '');
  if (typeof value !== 'object' || value === null) return value;
  return roundTime(Number(at(value, 'seconds') ?? 0) + Number(at(value, 'nanos') ?? 0) / 1e9);
}, time);

const word = z.object({
  word: z.string(),
  startTime: duration,
  endTime: duration,
  startOffset: duration,
  endOffset: duration,
  speakerTag: z.number().nullish(),
  speakerLabel: speaker,
});
const result = z.object({
  alternatives: list(z.object({ transcript: optionalText, words: list(word) })),
  channelTag: z.number().nullish(),
  languageCode: optionalText,
  isFinal: z.boolean().nullish(),
});
type Word = z.infer<typeof word>;
type Result = z.infer<typeof result>;

/** The results may be inside a long-running operation, or listed by file in a batch. */
function resultsIn(json: unknown): unknown {
  const results = at(json, 'response', 'results') ?? at(json, 'results');
  if (Array.isArray(results) || typeof results !== 'object' || results === null) return results;
  return Object.values(results).flatMap(
    (each) => at(each, 'inlineResult', 'transcript', 'results') ?? at(each, 'transcript', 'results') ?? [],
  );
}

export const google = recogniser({
  recognises(json) {
    const results = resultsIn(json);
    const isEmpty = 'totalBilledTime' in json || (Array.isArray(json.results) && json.results.length === 0);
    return isEmpty || (Array.isArray(results) && results.some((each) => at(each, 'alternatives')));
  },
  schema: z.preprocess(
    (json) => ({ results: withCamelCaseKeys(resultsIn(json)) }),
    z.object({ results: list(result) }),
  ),
  read(responses) {
    const all = responses.flatMap(({ results }) => results);
    const results = all.some(({ isFinal }) => isFinal) ? all.filter(({ isFinal }) => isFinal) : all;
    return {
      language: mainLanguage(results.map(({ languageCode }) => languageCode)),
      stretches: interleaveChannels(withoutRepeats(results).flatMap(readResult)),
    };
  },
});

/** With speakers, v1 ends with a result that lists every word from the start again. */
function withoutRepeats(results: readonly Result[]): Result[] {
  return Object.values(groupBy(results, ({ channelTag }) => channelTag || 1)).flatMap((channel) => {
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
  if (!best?.words.length) return [phraseOf({ text: best?.transcript ?? '', channel })];
  return turnsOf(
    best.words.map((each, i) => {
      const end = each.endTime ?? each.endOffset;
      const start = each.startTime ?? each.startOffset ?? (i === 0 && end !== null ? 0 : null);
      return { text: each.word, start, end, speaker: speakerOf(each), channel };
    }),
  );
}
