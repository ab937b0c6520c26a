// The BBC's Kaldi service, with or without its `retval` wrapper.
import * as z from 'zod/mini';
import { bare } from '../json-layout.js';
import { turnsOf } from '../stretches.js';
import { array, at, list, optionalText, recogniser, speaker, speakerByTime, time } from './recogniser.js';

const segment = z.object({ start: time, speaker: z.object({ '@id': speaker }) });
const result = z.object({
  words: array(z.object({ word: z.string(), punct: optionalText, start: time, end: time })),
  segmentation: z.nullish(z.object({ segments: list(segment) })),
});

export const bbcKaldi = recogniser({
  recognises: (json) => 'retval' in json || at(json, 'words', 0, 'punct') !== undefined,
  schema: z.pipe(
    z.transform((json) => at(json, 'retval') ?? json),
    result,
  ),
  listings: () => ['**.words[].punct', bare('**.words[].word'), '(retval.)?punct'],
  read: (responses) => ({
    stretches: responses.flatMap(({ words, segmentation }) => {
      const speakerAt = speakerByTime(
        segmentation?.segments.map(({ start, speaker }) => ({ start, name: speaker['@id'] })) ?? [],
      );
      return turnsOf(
        words.map((each) => ({ ...each, text: each.punct ?? each.word, speaker: speakerAt(each.start) })),
      );
    }),
  }),
});
