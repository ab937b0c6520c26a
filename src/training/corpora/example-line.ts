// An Example as one line of JSON, and back. docs/corpus-conventions.md describes the keys.
import mapValues from 'lodash-es/mapValues.js';
import round from 'lodash-es/round.js';
import { z } from 'zod';
import { FRAME_VALUES, type Frames } from '../../core/audio/frames.js';
import { checkedJson } from '../../core/checked-json.js';
import { InputError, type Where } from '../../core/input-error.js';
import { PUNCTUATION, type Token } from '../../core/tokenise/token.js';
import { tokenise } from '../../core/tokenise/tokenise.js';
import { readTree, writeTree } from '../../core/tree/brackets.js';
import { underTop } from '../../core/tree/normalise.js';
import { leavesOf } from '../../core/tree/tree.js';
import { isQuestionAct } from './dialogue-acts.js';
import { TOKEN_LABELS, type Example } from './example.js';
import { plainToken } from './tokens.js';
import { sentenceOfTree, withTimes } from './treebank-sentence.js';

/** A frame value is stored as a signed byte, so it is kept to 1/32 and within ±4. */
const STEPS_PER_UNIT = 32;
const PROBABILITY_DIGITS = 4;

const probability = z.number().min(0).max(1);
const position = z.int().nonnegative();
const name = z.union([z.string(), z.number().transform(String)]);

const lineShape = z.object({
  id: name.optional(),
  conversation: name.optional(),
  speaker: name.nullish(),
  tree: z.string().nullish(),
  acts: z.array(z.string()).optional(),
  question: probability.optional(),
  words: z
    .array(
      z.object({
        word: z.string().min(1),
        readAs: z.string().min(1).optional(),
        start: z.number().nullish(),
        end: z.number().nullish(),
        punctuation: z.enum(PUNCTUATION).optional(),
        capitalised: z.boolean().optional(),
        inCapitals: z.boolean().optional(),
        dashed: z.boolean().optional(),
        otherWordsNext: position.nullish(),
      }),
    )
    .min(1),
  labels: z.partialRecord(z.enum(TOKEN_LABELS), z.array(probability)).optional(),
  softBrackets: z.array(z.tuple([z.string(), position, position, probability])).optional(),
  frames: z.object({ start: z.number(), values: z.string() }).optional(),
});

const lineSchema = z.compile(lineShape, { strict: true });

type Line = z.infer<typeof lineSchema>;

export function encodeExample(example: Example): string {
  const { id, conversation, speaker, tree, acts, question, tokens, labels, softBrackets, frames } = example;
  const rounded = (value: number): number =>
    Number.isInteger(value) ? value : round(value, PROBABILITY_DIGITS);
  const leaves = tree && leavesOf(tree);
  return JSON.stringify({
    id,
    conversation,
    speaker,
    tree: tree && writeTree(tree),
    acts: acts && [...acts],
    question: question && rounded(question),
    words: tokens.map((token, index) => ({
      word: leaves?.[index].word ?? token.text,
      readAs: leaves && leaves[index].word !== token.text ? token.text : undefined,
      start: token.start ?? undefined,
      end: token.end ?? undefined,
      punctuation: token.punctuation || undefined,
      capitalised: token.capitalised || undefined,
      inCapitals: token.inCapitals || undefined,
      dashed: token.dashed || undefined,
      otherWordsNext: token.otherWordsNext ?? undefined,
    })),
    labels: mapValues(labels, (values) => values && Array.from(values, rounded)),
    softBrackets: softBrackets?.map(({ label, start, end, probability }) => [
      label,
      start,
      end,
      rounded(probability),
    ]),
    frames: frames && { start: frames.startSeconds, values: packFrames(frames.values) },
  } satisfies Line);
}

export interface DecodedLine {
  readonly example: Example;
  /** The line had no `labels`, so its tree was taken as a treebank's own and the evidence read from it. */
  readonly raw: boolean;
}

export function decodeExample(
  text: string,
  where: Where,
  defaults: Pick<Example, 'id' | 'conversation'>,
  english: boolean,
): DecodedLine {
  const line = checkedJson(lineSchema, text, where);
  const { acts, softBrackets, frames } = line;
  const raw = !line.labels;
  const question = line.question ?? (raw && acts?.length ? Number(acts.some(isQuestionAct)) : undefined);
  const example: Example = {
    id: line.id ?? defaults.id,
    conversation: line.conversation ?? defaults.conversation,
    speaker: line.speaker ?? null,
    ...sentenceOf(line, where, english),
    ...(question !== undefined && { question }),
    ...(acts && { acts }),
    ...(softBrackets && {
      softBrackets: softBrackets.map(([label, start, end, probability]) => ({
        label,
        start,
        end,
        probability,
      })),
    }),
    ...(frames && { frames: unpackFrames(frames, where) }),
  };
  if (example.tokens.length === 0) throw new InputError('its words are all blank', where);
  checkLengths(example, where);
  return { example, raw };
}

function sentenceOf(
  { tree, words, labels }: Line,
  where: Where,
  english: boolean,
): Pick<Example, 'tokens' | 'tree' | 'labels'> {
  // A few of Switchboard's sentences have punctuation beside the root, so all get a root around them.
  if (tree && !labels) return withTimes(sentenceOfTree(readTree(`( ${tree})`, where), english), words, where);
  if (!labels) return { tokens: tokenise(words, { asIs: true, english }).map(plainToken), labels: {} };
  const tokens = words.map((word): Token => ({
    text: word.readAs ?? word.word,
    start: word.start ?? null,
    end: word.end ?? null,
    punctuation: word.punctuation ?? '',
    capitalised: word.capitalised ?? false,
    inCapitals: word.inCapitals ?? false,
    dashed: word.dashed ?? false,
    otherWordsNext: word.otherWordsNext ?? null,
  }));
  return { tokens, labels, ...(tree && { tree: underTop(readTree(tree, where)) }) };
}

function checkLengths({ tokens, tree, labels, softBrackets }: Example, where: Where): void {
  const check = (what: string, count: number): void => {
    if (count !== tokens.length) throw new InputError(`${tokens.length} words but ${count} ${what}`, where);
  };
  if (tree) check('leaves in the tree', leavesOf(tree).length);
  for (const [label, values] of Object.entries(labels)) check(`${label} labels`, values.length);
  const stray = softBrackets?.find(({ start, end }) => start >= end || end > tokens.length);
  if (stray)
    throw new InputError(
      `the soft bracket from ${stray.start} to ${stray.end} is no span of the words`,
      where,
    );
}

function packFrames(values: Float32Array): string {
  const bytes = Int8Array.from(values, (value) =>
    Math.max(-128, Math.min(127, Math.round(value * STEPS_PER_UNIT))),
  );
  return Buffer.from(bytes.buffer).toString('base64');
}

function unpackFrames({ start, values: packed }: NonNullable<Line['frames']>, where: Where): Frames {
  const bytes = new Int8Array(Buffer.from(packed, 'base64'));
  if (bytes.length % FRAME_VALUES.length)
    throw new InputError(`frames must hold ${FRAME_VALUES.length} values each`, where);
  const values = new Float32Array(bytes.length);
  for (let index = 0; index < values.length; index++) values[index] = bytes[index] / STEPS_PER_UNIT;
  return { startSeconds: start, values };
}
