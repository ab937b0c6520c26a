// Rev AI's JSON. Spaces and marks are elements too. Its .nlp files are read as tables.
import * as z from 'zod';
import { attachMarks, type Item } from '../punctuate.js';
import { turnsOf } from '../stretches.js';
import { array, recogniser, speaker, time } from './recogniser.js';

const element = z.object({ type: z.string(), value: z.string(), ts: time, end_ts: time });
const monologue = z.object({ speaker, elements: array(element) });

export const rev = recogniser({
  recognises: (json) => 'monologues' in json,
  schema: z.object({ monologues: array(monologue) }),
  read: (responses) => ({
    stretches: responses
      .flatMap(({ monologues }) => monologues)
      .flatMap((each) => turnsOf(attachMarks(itemsOf(each)))),
  }),
});

function itemsOf({ speaker, elements }: z.infer<typeof monologue>): Item[] {
  return elements.flatMap(({ type, value, ts, end_ts }, i): Item | Item[] => {
    if (type !== 'punct') return { text: value, start: ts, end: end_ts, speaker };
    if (value.trim() === '') return [];
    const opens = /\s$/.test(elements[i - 1]?.value ?? ' ') && /^["“‘([¿¡$]$/.test(value);
    return { text: value.trim(), speaker, attaches: opens ? 'next' : 'previous' };
  });
}
