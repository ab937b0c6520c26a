// Google Cloud Speech-to-Text, v1 and v2, from REST or a client library.
import { z } from 'zod';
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
  const wordsOf = (each: Result): z.infer<typeof word>[] => each.alternatives[0]?.words ?? [];
  const firstOf = (each: Result): string =>
    JSON.stringify({ ...wordsOf(each)[0], speakerTag: 0, speakerLabel: 0 });
  const channels = new Map<number, Result[]>();
  for (const each of results) {
    const earlier = channels.get(each.channelTag || 1) ?? [];
    const opening = earlier.find((other) => wordsOf(other).length > 0);
    const hasSpeakers = wordsOf(each).some((word) => word.speakerTag || word.speakerLabel);
    const hasOwnText = Boolean(each.alternatives[0]?.transcript?.trim());
    const repeats =
      hasSpeakers && (!hasOwnText || (opening !== undefined && firstOf(opening) === firstOf(each)));
    if (repeats) earlier.length = 0;
    earlier.push(each);
    channels.set(each.channelTag || 1, earlier);
  }
  return [...channels.values()].flat();
}

function readResult({ alternatives: [best], channelTag }: Result): Stretch[] {
  const channel = channelTag ? channelTag - 1 : undefined;
  if (!best?.words.length) return [phraseOf({ text: best?.transcript ?? '', channel })];
  return turnsOf(
    best.words.map((each, i) => {
      const end = each.endTime ?? each.endOffset;
      const start = each.startTime ?? each.startOffset ?? (i === 0 && end !== null ? 0 : null);
      const speaker = each.speakerLabel || (each.speakerTag ? String(each.speakerTag) : undefined);
      return { text: each.word, start, end, speaker, channel };
    }),
  );
}
