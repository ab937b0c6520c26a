// A JSON body that holds options beside its speech, or a list of texts. Any other body is a transcript.
import { z } from 'zod';
import { checked } from '../core/checked-json.js';
import { isPlainTurn } from '../core/documents/formats/jsonl.js';
import { parseJson } from '../core/documents/json.js';
import { InputError } from '../core/input-error.js';
import { cleanQuery, parseQuery } from './queries.js';
import { inChunks } from './upload.js';

type Bytes = AsyncIterable<Buffer> | Iterable<Buffer>;
type Fields = Record<string, unknown>;

export type Body = { readonly options: Fields } & (
  { readonly bytes: Bytes } | { readonly texts: readonly string[] }
);

export const MAX_TEXTS = 10_000;

export const speechFields = z.object({
  text: z.string().optional().describe('Plain text'),
  texts: z
    .array(z.string())
    .max(MAX_TEXTS)
    .optional()
    .describe('Plain texts, each read by itself. The answer is a JSON list with an item for each'),
  transcript: z
    .union([z.string(), z.record(z.string(), z.unknown()), z.array(z.unknown())])
    .optional()
    .describe("A recogniser's response, a list of turns, or the content of a file"),
});

const plain = (key: string): string => key.toLowerCase().replace(/[_-]/g, '');
const withOneLetterLess = (name: string): string[] =>
  [...name].map((_, at) => name.slice(0, at) + name.slice(at + 1));
/** Two long names that share one of these are a slip of the finger apart. */
const spellings = (name: string): string[] => (name.length < 8 ? [name] : [name, ...withOneLetterLess(name)]);
const OPTION_SPELLINGS = new Set(
  [...Object.keys({ ...parseQuery.shape, ...cleanQuery.shape }), 'options'].map(plain).flatMap(spellings),
);

/** Recognisers' responses have fields of these names, so they count as options only beside our own fields. */
const AMBIGUOUS = new Set(
  'format from tier column encoding keep only options punctuate speakers verbatim'.split(' '),
);
const OWN_FIELDS = new Set('text texts transcript words speaker channel start end language'.split(' '));
const LONGEST_NAME = 30;

const looksLikeOption = (key: string): boolean =>
  !OWN_FIELDS.has(key) &&
  key.length <= LONGEST_NAME &&
  spellings(plain(key)).some((name) => OPTION_SPELLINGS.has(name));

/** Undefined for a transcript by itself. */
function requestIn(json: unknown): Body | undefined {
  if (Array.isArray(json)) {
    const isTexts = json.every((item) => typeof item === 'string');
    return isTexts ? requestIn({ texts: json }) : undefined;
  }
  const entries = Object.entries(Object(json));
  const isWrapper =
    'texts' in Object(json) || (Object(json).transcript instanceof Object && !('words' in Object(json)));
  const options = entries.filter(([key]) => (isWrapper ? !OWN_FIELDS.has(key) : looksLikeOption(key)));
  const own = Object.fromEntries(entries.filter(([key]) => OWN_FIELDS.has(key)));
  if (Object.keys(own).length + options.length < entries.length) {
    const [misplaced] = options.find(([key]) => !AMBIGUOUS.has(key)) ?? [];
    if (misplaced === undefined) return undefined;
    throw new InputError(
      `"${misplaced}" stands among the fields of a transcript; send {"transcript": {…}, "${misplaced}": …}`,
    );
  }
  const { text, texts, transcript } = checked(speechFields, own);
  const isAlone = Object.keys(own).length === 1;
  if (!isAlone && (texts ?? transcript) !== undefined && (isWrapper || options.length > 0))
    throw new InputError(
      `send just one of ${Object.keys(own)
        .map((key) => `"${key}"`)
        .join(', ')}`,
    );
  if (options.length === 0 && !(isAlone && (text ?? texts ?? transcript) !== undefined)) return undefined;
  if (Object.keys(own).length === 0)
    throw new InputError('the body has options but no "text", "texts", "transcript" or "words"');
  const { options: nested, ...beside } = Object.fromEntries(options);
  const given = asQuery({
    ...checked(z.record(z.string(), z.unknown()).nullish(), nested, { place: 'options' }),
    ...beside,
  });
  if (texts) return { options: given, texts };
  const speech = isAlone ? (text ?? transcript ?? own) : own;
  return {
    options: isAlone && text !== undefined ? { from: 'text', ...given } : given,
    bytes: inChunks(Buffer.from(typeof speech === 'string' ? speech : JSON.stringify(speech))),
  };
}

/** One schema checks both the query and the body, so values are spelt as in a query. Python's None is no value. */
function asQuery(options: Fields): Fields {
  return Object.fromEntries(
    Object.entries(options).flatMap(([name, value]) =>
      value === null ? [] : [[name, typeof value === 'object' ? value : String(value)]],
    ),
  );
}

function jsonIn(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    // The transcript's reader will say what is wrong, if anything is.
    return undefined;
  }
}

/** JSON Lines is told by its first line and then passed on as it arrives. */
export async function readBody(source: AsyncGenerator<Buffer>): Promise<Body> {
  const held: Buffer[] = [];
  async function* whole(): AsyncGenerator<Buffer> {
    yield* held.splice(0);
    yield* source;
  }
  let isFirstLine = true;
  let opening: Body | undefined;
  for (let next; !(next = await source.next()).done;) {
    const chunk: Buffer = next.value;
    held.push(chunk);
    if (held.length === 1 && !/^\s*(\{|\[\s*("|\]|$)|$)/.test(chunk.toString('utf8', 0, 64)))
      return { options: {}, bytes: whole() };
    const lineEnd = isFirstLine ? chunk.indexOf('\n') : -1;
    if (lineEnd < 0) continue;
    isFirstLine = false;
    const line = Buffer.concat([...held.slice(0, -1), chunk.subarray(0, lineEnd)]).toString();
    if (isPlainTurn(line)) return { options: {}, bytes: whole() };
    const first = jsonIn(line);
    if (first !== undefined && !(opening = requestIn(first))) return { options: {}, bytes: whole() };
  }
  const json = jsonIn(Buffer.concat(held).toString());
  if (json !== undefined) return opening ?? requestIn(json) ?? { options: {}, bytes: whole() };
  const [option] = Object.keys(opening?.options ?? {}).filter((name) => name !== 'from');
  if (option)
    throw new InputError(`"${option}" is in the first of several JSON values; give it in the query`);
  return { options: {}, bytes: whole() };
}
