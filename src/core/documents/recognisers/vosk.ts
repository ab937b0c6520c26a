// Vosk: its results one after another, as its examples print them. Partial results are left out.
import * as z from 'zod';
import { phraseOf, turnsOf } from '../stretches.js';
import { at, list, optionalText, recogniser, time } from './recogniser.js';

const result = z.object({
  text: optionalText,
  result: list(z.object({ word: z.string(), start: time, end: time })),
});

export const vosk = recogniser({
  recognises: (json) =>
    'partial' in json || Array.isArray(json.result) || at(json, 'alternatives', 0, 'text') !== undefined,
  schema: result.extend({ alternatives: list(result) }),
  read: (responses) => ({
    stretches: responses.flatMap((json) => {
      const { text = '', result } = json.alternatives[0] ?? json;
      return result.length > 0
        ? turnsOf(result.map((each) => ({ ...each, text: each.word })))
        : phraseOf({ text });
    }),
  }),
});
