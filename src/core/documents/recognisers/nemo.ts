// NVIDIA NeMo: a manifest, with a line for each recording, or the result of diarisation with recognition.
import * as z from 'zod/mini';
import { endOf } from '../fields.js';
import { endingTurn, phraseOf, turnsOf } from '../stretches.js';
import { at, list, recogniser, speaker, time } from './recogniser.js';

export const nemo = recogniser({
  recognises: (json) =>
    'pred_text' in json ||
    ('audio_filepath' in json && 'text' in json) ||
    ['word', 'start_time'].every((key) => at(json, 'words', 0, key) !== undefined),
  schema: z.object({
    pred_text: z.nullish(z.string()),
    text: z.nullish(z.string()),
    offset: time,
    duration: time,
    speaker,
    words: list(z.object({ word: z.string(), start_time: time, end_time: time, speaker })),
  }),
  // Beside a prediction, `text` is the reference, which is not ours to clean.
  listings: (responses) => [
    'words[].word',
    'transcription',
    'sentences.*.(text|sentence|words)',
    responses.some((json) => 'pred_text' in json) ? 'pred_text' : 'text',
  ],
  read(responses) {
    const isPredicted = responses.some((json) => json.pred_text != null);
    return {
      stretches: responses.flatMap(({ pred_text, text, offset: start, duration, words, ...whole }) => {
        const timed = words.map((each) => ({
          ...each,
          text: each.word,
          start: each.start_time,
          end: each.end_time,
          speaker: each.speaker ?? whole.speaker,
        }));
        if (timed.length > 0) return turnsOf(timed);
        return endingTurn([
          phraseOf({
            ...whole,
            text: (isPredicted ? pred_text : text) ?? '',
            start,
            end: endOf(start, duration),
          }),
        ]);
      }),
    };
  },
});
