// whisper.cpp's --output-json. With --max-len 1, each segment is a word or a part of one.
import * as z from 'zod';
import { array, fromMilliseconds, optionalText, recogniser, speaker, time } from './recogniser.js';
import { whisperStretches } from './whisper.js';

export const whisperCpp = recogniser({
  recognises: (json) => Array.isArray(json.transcription),
  schema: z.object({
    result: z.object({ language: optionalText }).nullish(),
    transcription: array(
      z.object({ text: z.string(), offsets: z.object({ from: time, to: time }), speaker }),
    ),
  }),
  read(responses) {
    const pieces = responses
      .flatMap(({ transcription }) => transcription)
      .map(({ offsets, ...rest }) => ({
        ...rest,
        start: fromMilliseconds(offsets.from),
        end: fromMilliseconds(offsets.to),
      }));
    return { language: responses[0].result?.language, stretches: whisperStretches(pieces) };
  },
});
