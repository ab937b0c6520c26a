// Vosk: its results one after another, as its examples print them.
import * as z from 'zod/mini';
import { phraseOf, turnsOf } from '../stretches.js';
import { at, list, optionalText, recogniser, time } from './recogniser.js';

const result = z.object({
  text: optionalText,
  result: list(z.object({ word: z.string(), start: time, end: time })),
});

export const vosk = recogniser({
  recognises: (json) =>
    'partial' in json || Array.isArray(json.result) || at(json, 'alternatives', 0, 'text') !== undefined,
  schema: z.extend(result, { alternatives: list(result), partial: z.nullish(z.string()) }),
  listings: () => ['(alternatives.0.)?result[].word', '(alternatives.0.)?text'],
  status: ({ partial }) => ({ isPartial: partial != null }),
  read: (responses) => ({
    stretches: responses.flatMap((json) => {
      const { text = json.partial ?? '', result, anchor } = json.alternatives[0] ?? json;
      return result.length > 0
        ? turnsOf(result.map((each) => ({ ...each, text: each.word })))
        : phraseOf({ text, anchor });
    }),
  }),
});
