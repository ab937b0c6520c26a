// The shapes of the service's answers, for the OpenAPI document.
import { z } from 'zod';
import { TONES } from '../core/audio/prosody/tone.js';
import { REPAIR_TYPES } from '../core/parse/repair-type.js';
import type { Sentence } from '../core/parse/sentence.js';
import { DISFLUENCIES } from '../core/tokenise/token.js';

const seconds = z.number().nullable().describe('Seconds, or null if unknown');
const timed = { start: seconds, end: seconds };
const index = z.int().min(0);
const probability = z.number().min(0).max(1);
const wordRange = z.tuple([index, index]).describe('The index of the first and of the last word');

const offsets = z.tuple([index, index]).optional();
const strength = z.number().nullable().optional().describe('With prosody');
const strengthClass = z.literal([0, 1, 2]).nullable().optional();
const prosody = {
  prominence: strength,
  boundary: strength,
  prominenceClass: strengthClass,
  boundaryClass: strengthClass,
  tone: z.enum(TONES).nullable().optional(),
  pause: seconds.optional(),
};

export const sentence = z.object({
  speaker: z.string().nullable(),
  channel: index.optional(),
  ...timed,
  tree: z.string().describe('Penn brackets, rooted in TOP'),
  clean: z.string(),
  question: z.boolean(),
  questionProbability: probability,
  words: z.array(
    z.object({
      word: z.string().describe('As it was written'),
      index: index.describe('Its position among all the words of the input'),
      ...timed,
      estimated: z.literal(true).optional().describe("Present when the times are a share of a cue's"),
      disfluency: z.enum(DISFLUENCIES).nullable(),
      probability,
      probabilities: z.record(z.enum(DISFLUENCIES), probability),
      clean: z.string().describe('Empty if the word is removed'),
      offsets: offsets.describe('Its place in the document, in UTF-16 code units'),
      ...prosody,
    }),
  ),
  leaves: z.array(z.object({ word: z.string(), tag: z.string(), index, ...timed })),
  nodes: z.array(
    z.object({
      label: z.string(),
      leaves: z.tuple([index, index]).describe('Positions in leaves, up to but not including the second'),
      words: wordRange,
      ...timed,
      probability,
    }),
  ),
  repairs: z.array(
    z.object({
      type: z.enum(REPAIR_TYPES),
      reparandum: wordRange,
      interruption: z.object({ after: index, time: seconds }),
      repair: wordRange.nullable(),
    }),
  ),
  edits: z.array(
    z.object({
      kind: z.enum([...DISFLUENCIES, 'mark', 'capital']),
      index,
      offsets,
      before: z.string(),
      after: z.string().describe('Empty if the word is removed'),
      part: offsets.describe('The characters of the word that are removed, if some stay'),
      mends: z.literal(true).optional().describe('Present on a change that only mends a gap'),
    }),
  ),
  midSentence: z.literal(true).optional().describe('Present where no mark ends the sentence before it'),
  alternatives: z
    .array(z.object({ tree: z.string(), logProbability: z.number() }))
    .optional()
    .describe('With nbest: the likeliest trees, best first'),
}) satisfies z.ZodType<Sentence>;

export const view = z.object({
  sentences: z.array(sentence.extend({ treeSvg: z.string(), pitchSvg: z.string().optional() })),
  warnings: z.array(z.string()),
});

const percent = z.number().nullable().describe('Percent, or null if the input cannot give it');
export const scores = z.looseObject({
  f1: percent,
  precision: percent,
  recall: percent,
  flatF1: percent,
  editedF1: percent,
  sentences: index,
  recipe: z.string(),
});

export const health = z.object({
  status: z.literal('ok'),
  language: z.string(),
  threads: index.describe('How many processes are alive to do the work'),
  workerDeaths: index.describe('How many have died since the service started'),
  requests: index.describe('How many are under way'),
});

export const failure = z.object({ error: z.string().describe('One line with the place and the cause') });
