// The query strings that the service takes. The OpenAPI document is made from these too.
import { z } from 'zod';
import { CLEAN_FORMATS, PARSE_FORMATS } from '../core/output/formats.js';
import { DECODERS, DEFAULT_THRESHOLD, REMOVABLE } from '../core/parse/analyse.js';
import { WITHHOLDABLE } from '../core/segment/withhold.js';
import { INPUT_FORMATS } from '../core/documents/read-options.js';

/** `?asIs` alone means true. */
const flag = z.stringbool({ truthy: ['true', '1', ''], falsy: ['false', '0'] }).optional();
const number = z.string().trim().min(1, 'expected a number').transform(Number);
const keepOrDrop = z.enum(['keep', 'drop']).optional();

export const transcriptQuery = z.strictObject({
  from: z.enum(INPUT_FORMATS).optional().describe('The input format, where the content should not decide it'),
  tier: z.string().optional().describe('The TextGrid or ELAN tier that holds the words, by name or number'),
  column: z.string().optional().describe('The column of a table that holds the speech, by name or number'),
  encoding: z
    .string()
    .optional()
    .describe('The encoding of a transcript that is not Unicode, such as windows-1252'),
  assumeLanguage: z
    .string()
    .optional()
    .describe('The language of the speech, whatever the transcript declares or looks like'),
  asIs: flag.describe('Each line is one sentence and each word one leaf'),
  decoder: z.enum(DECODERS).optional().describe('How trees are found; the default is chart'),
  beamWidth: number.pipe(z.int().min(1)).optional().describe("The attention decoder's beam"),
  threshold: number
    .pipe(z.number().min(0).max(1))
    .default(DEFAULT_THRESHOLD)
    .describe('The least probability of a disfluent word; higher removes fewer'),
  without: z
    .preprocess((list) => (typeof list === 'string' ? list.split(',') : list), z.array(z.enum(WITHHOLDABLE)))
    .optional()
    .describe('Inputs that the model is not to read'),
  removeMarkers: flag.describe('Clean text also loses discourse markers, such as "you know"'),
  keep: z
    .preprocess((list) => (typeof list === 'string' ? [list] : list), z.array(z.string()))
    .optional()
    .describe('A word or phrase that clean text never loses; give it once for each'),
  only: z.enum(REMOVABLE).optional().describe('Clean text loses just this kind'),
  punctuate: flag.describe('Clean text gains the marks and capitals that the input lacks'),
  verbatim: flag.describe('Clean text loses nothing'),
});
export type TranscriptQuery = z.infer<typeof transcriptQuery>;

export const parseQuery = transcriptQuery.extend({
  format: z.enum(PARSE_FORMATS).default('jsonl'),
  prosody: flag.describe("With a recording, adds each word's prominence, boundary and tone"),
  nbest: number.pipe(z.int().min(1)).optional().describe('How many of the likeliest trees to give'),
});
export const cleanQuery = transcriptQuery.extend({
  format: z.enum(CLEAN_FORMATS).default('text'),
  speakers: flag.describe('Clean text keeps the speakers; the default is true'),
});
export const punctuateQuery = cleanQuery.omit({
  removeMarkers: true,
  keep: true,
  only: true,
  punctuate: true,
  verbatim: true,
});
export const liveQuery = transcriptQuery
  .omit({ tier: true, column: true, encoding: true, asIs: true })
  .extend({ pending: flag.describe('Whether answers list the open sentences; the default is true') });

export const scoreQuery = z.strictObject({
  align: flag.describe('Aligns the words, so that they and the sentences may differ'),
  ignoreSpeakers: flag.describe('Aligns all speakers as one'),
  skipMismatched: flag.describe('Leaves out unparsed sentences and those whose words differ'),
  fragments: keepOrDrop.describe('Words such as "rep-"'),
  fillers: keepOrDrop.describe('Words such as "uh"'),
});

export const scoreBody = z.strictObject({
  gold: z.string().describe('Penn brackets or JSON Lines'),
  predicted: z.string().describe('The same'),
});
