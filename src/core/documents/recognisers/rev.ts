// Rev AI's JSON, or a live session's messages. Spaces and marks are elements too. Its .nlp files are read as tables.
import * as z from 'zod/mini';
import { attachMarks, type Item } from '../punctuate.js';
import { turnsOf } from '../stretches.js';
import { array, list, optionalText, recogniser, speaker, time } from './recogniser.js';

const element = z.object({ type: z.string(), value: z.string(), ts: time, end_ts: time });
const monologue = z.object({ speaker, elements: array(element) });

export const rev = recogniser({
  recognises: (json) =>
    'monologues' in json || (/^(partial|final)$/.test(String(json.type)) && 'elements' in json),
  schema: z.object({
    monologues: list(monologue),
    type: optionalText,
    speaker_id: speaker,
    elements: list(element),
  }),
  listings: () => ['**.elements[].value'],
  status: ({ type }) => (type ? { isPartial: type === 'partial' } : undefined),
  read: (responses) => ({
    stretches: responses
      .flatMap(({ monologues, speaker_id, elements }) => [...monologues, { speaker: speaker_id, elements }])
      .flatMap((each) => turnsOf(attachMarks(itemsOf(each)))),
  }),
});

function itemsOf({ speaker, elements }: z.infer<typeof monologue>): Item[] {
  return elements.flatMap(({ type, value, ts, end_ts, anchor }, i): Item | Item[] => {
    if (type !== 'punct') return { text: value, start: ts, end: end_ts, speaker, anchor };
    if (value.trim() === '') return [];
    const opens = /\s$/.test(elements[i - 1]?.value ?? ' ') && /^["“‘([¿¡$]$/.test(value);
    return { text: value.trim(), speaker, anchor, attaches: opens ? 'next' : 'previous' };
  });
}
