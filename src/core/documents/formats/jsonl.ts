// The native format. Checked by hand and not with a schema, since it is on the parser's hot path.
import { InputError } from '../../input-error.js';
import { jsonTime } from '../fields.js';
import type { JsonValue } from '../json.js';
import type { Stretch, Word } from '../transcript.js';

type Fields = Record<string, unknown>;

/** A stretch, with the language that it declares. */
export function readJsonStretch(
  { value, line }: JsonValue,
  file?: string,
): { language?: string; stretch: Stretch } {
  const fail = (cause: string): never => {
    throw new InputError(cause, { file, place: `line ${line}` });
  };
  const { speaker, channel, start, end, words, language } = (value ?? {}) as Fields;
  if (!Array.isArray(words)) return fail('no list of "words"');
  const stretch: { -readonly [Key in keyof Stretch]: Stretch[Key] } = {
    words: words.map((word, index) => readWord(word, index, fail)),
  };
  if (typeof speaker === 'string' || typeof speaker === 'number') stretch.speaker = String(speaker);
  else if (speaker != null) fail('"speaker" must be text or a number');
  if (typeof channel === 'number' && Number.isInteger(channel) && channel >= 0) stretch.channel = channel;
  if (typeof start === 'number' && Number.isFinite(start)) stretch.start = start;
  if (typeof end === 'number' && Number.isFinite(end)) stretch.end = end;
  return { language: typeof language === 'string' ? language : undefined, stretch };
}

function readWord(entry: Fields | string | null, index: number, fail: (cause: string) => never): Word {
  if (typeof entry === 'string') return { word: entry };
  const word = entry?.word;
  if (typeof word !== 'string' && typeof word !== 'number')
    return fail(`word ${index + 1} has no "word" text`);
  const [start, end] = [jsonTime(entry?.start), jsonTime(entry?.end)];
  if (Number.isNaN(start) || Number.isNaN(end)) {
    fail(`"${Number.isNaN(start) ? 'start' : 'end'}" of word ${index + 1} must be a number of seconds`);
  }
  return { word: String(word), start, end };
}
