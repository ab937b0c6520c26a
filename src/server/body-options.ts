// Options belong in the query. In a JSON body they would pass for unknown fields of the transcript, and do nothing.
import { InputError } from '../core/input-error.js';
import { parseQuery } from './queries.js';

const plain = (key: string): string => key.toLowerCase().replace(/[_-]/g, '');
const withOneLetterLess = (name: string): string[] =>
  [...name].map((_, at) => name.slice(0, at) + name.slice(at + 1));
/** Two long names that share one of these are a slip of the finger apart. */
const spellings = (name: string): string[] => (name.length < 8 ? [name] : [name, ...withOneLetterLess(name)]);
const OPTION_SPELLINGS = new Set([...Object.keys(parseQuery.shape), 'options'].map(plain).flatMap(spellings));

/** Recognisers' responses have fields of these names, so they count as options only beside our own fields. */
const AMBIGUOUS = new Set([
  'format',
  'from',
  'tier',
  'column',
  'encoding',
  'keep',
  'only',
  'options',
  'punctuate',
]);
const OWN_FIELDS = new Set(['text', 'words', 'speaker', 'channel', 'start', 'end', 'language']);
const LONGEST_NAME = 30;

const looksLikeOption = (key: string): boolean =>
  !OWN_FIELDS.has(key) &&
  key.length <= LONGEST_NAME &&
  spellings(plain(key)).some((name) => OPTION_SPELLINGS.has(name));

/** False if the text is not one JSON value. */
function checkKeys(json: Buffer): boolean {
  let keys: string[];
  try {
    keys = Object.keys(JSON.parse(json.toString()));
  } catch {
    return false;
  }
  const options = keys.filter(looksLikeOption);
  const isOurs = keys.every((key) => OWN_FIELDS.has(key) || options.includes(key));
  const option = options.find((key) => isOurs || !AMBIGUOUS.has(key));
  if (option !== undefined)
    throw new InputError(
      `"${option}" in the body would be ignored; options go in the query, as in /clean?threshold=0.9`,
    );
  return true;
}

/** Passes a body on, and fails if it opens with a JSON object that holds an option. */
export async function* refuseBodyOptions(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
): AsyncGenerator<Buffer> {
  let held: Buffer[] | undefined = [];
  let isFirstLine = true;
  for await (const chunk of chunks) {
    if (held?.length === 0 && !/^\s*\{/.test(chunk.toString('utf8', 0, 64))) held = undefined;
    const lineEnd = held && isFirstLine ? chunk.indexOf('\n') : -1;
    if (held && lineEnd >= 0) {
      isFirstLine = false;
      if (checkKeys(Buffer.concat([...held, chunk.subarray(0, lineEnd)]))) held = undefined;
    }
    held?.push(chunk);
    yield chunk;
  }
  if (held?.length) checkKeys(Buffer.concat(held));
}
