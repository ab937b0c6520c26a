// Amazon Transcribe Call Analytics, after the call. Times are milliseconds, and the speakers are the roles.
import * as z from 'zod/mini';
import { attachMarks } from '../punctuate.js';
import { phraseOf, turnsOf } from '../stretches.js';
import {
  array,
  at,
  list,
  mainLanguage,
  milliseconds,
  optionalText,
  recogniser,
  speaker,
} from './recogniser.js';

const timed = z.object({
  Content: z.string(),
  BeginOffsetMillis: milliseconds,
  EndOffsetMillis: milliseconds,
});
const turn = z.extend(timed, {
  ParticipantRole: speaker,
  Items: list(z.extend(timed, { Type: optionalText })),
});

export const awsCallAnalytics = recogniser({
  recognises: (json) =>
    Array.isArray(json.Transcript) &&
    ('JobStatus' in json || at(json, 'Transcript', 0, 'Content') !== undefined),
  schema: z.object({ LanguageCode: optionalText, Transcript: array(turn) }),
  listings: () => ['Transcript.*.Items[].Content', 'Transcript.*.Content'],
  read: (responses) => ({
    language: mainLanguage(responses.map((json) => json.LanguageCode)),
    stretches: responses
      .flatMap((json) => json.Transcript)
      .flatMap(({ Items, ParticipantRole, ...whole }) => {
        const pieces = (Items.length > 0 ? Items : [{ ...whole, Type: undefined }]).map((item) => ({
          text: item.Content,
          start: item.BeginOffsetMillis,
          end: item.EndOffsetMillis,
          anchor: item.anchor,
          speaker: ParticipantRole,
          attaches: item.Type === 'punctuation' ? ('previous' as const) : undefined,
        }));
        return Items.length > 0 ? turnsOf(attachMarks(pieces)) : pieces.map(phraseOf);
      }),
  }),
});
