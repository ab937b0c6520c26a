// sherpa-onnx: its results, offline or online. The times belong to word pieces, and count from the segment's start.
import * as z from 'zod/mini';
import { endOf } from '../fields.js';
import { joinUnspaced, punctuateFrom } from '../punctuate.js';
import { phraseOf, turnsOf } from '../stretches.js';
import { list, mainLanguage, optionalText, recogniser, time } from './recogniser.js';

export const sherpaOnnx = recogniser({
  recognises: (json) => 'text' in json && Array.isArray(json.tokens) && Array.isArray(json.timestamps),
  schema: z.object({
    text: z.string(),
    lang: optionalText,
    tokens: list(z.string()),
    timestamps: list(time),
    durations: list(time),
    start_time: time,
    segment: z.nullish(z.number()),
    is_final: z.nullish(z.boolean()),
  }),
  listings: () => ['text', { path: 'tokens[]', hasParallelLists: true }],
  status: ({ segment, is_final }) => (segment == null ? undefined : { turn: segment, isPartial: !is_final }),
  read: (responses) => ({
    language: mainLanguage(responses.map(({ lang }) => lang?.replace(/^<\|(.*)\|>$/, '$1'))),
    stretches: responses.flatMap(({ text, tokens, timestamps, durations, start_time, anchor }) => {
      if (tokens.length === 0 || timestamps.length !== tokens.length) return phraseOf({ text, anchor });
      const pieces = tokens.map((token, position) => {
        const start = endOf(start_time ?? 0, timestamps[position]);
        return { text: token.replace(/^▁/, ' '), start, end: endOf(start, durations[position]), anchor };
      });
      return turnsOf(
        punctuateFrom(
          text,
          joinUnspaced(pieces).map((word) => ({ ...word, text: word.text.trim() })),
        ),
      );
    }),
  }),
});
