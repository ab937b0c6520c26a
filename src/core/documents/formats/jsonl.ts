// The native format. Checked by hand and not with a schema, since it is on the parser's hot path.
import { InputError, type Where } from '../../input-error.js';
import { jsonTime } from '../fields.js';
import { JsonPlaces } from '../json-layout.js';
import { type JsonValue, parseJsonValues } from '../json.js';
import { locate, type Reading } from '../listing.js';
import type { ReaderOptions } from '../read-options.js';
import { isInMilliseconds, stretchInSeconds } from '../time-unit.js';
import type { Stretch, Word } from '../transcript.js';
import type { TextLine } from './text.js';

type Fields = Record<string, unknown>;

const LISTINGS = ['words[].word', 'words[]', 'text'];
/** Keys that show a recogniser's own message, whose drafts or times would be misread. */
const FOREIGN_KEY =
  /^(message_type|(is_?)?(final|partial)|turn_(order|index)|tokens|segments|punct|audio_filepath)$/i;
const FOREIGN_TIME_KEY = /^(start|begin).|^(begin|offset|time|timestamp|ts)$/i;

/** The usual line has none but our own keys, so it is known without being parsed. */
export const isPlainTurn = (line: string): boolean =>
  /^\{[^[]*"words": ?\[\{"word":.*\]\}\r?$/s.test(line) &&
  !/"(?!(?:words?|start|end|speaker|channel)")[^"]*"\s*:/.test(line);

/** Whether a value is in the native format, and not a recogniser's that also has `words`. */
export function isNative(value: unknown): boolean {
  const fields: Fields = Object(value);
  if (!Array.isArray(fields.words) || Object.keys(fields).some((key) => FOREIGN_KEY.test(key))) return false;
  const [word] = fields.words;
  if (word === undefined) return !(fields.text || fields.transcript);
  if (typeof word !== 'object' || word === null) return true;
  if ('punct' in word || (!('word' in word) && ('text' in word || 'name' in word))) return false;
  return 'start' in word || !Object.keys(word).some((key) => FOREIGN_TIME_KEY.test(key));
}

/** Values in the native format, as they stand in a document. */
export function readNative(document: string, values: readonly JsonValue[], file?: string): Reading {
  const places = new JsonPlaces(document, values, LISTINGS);
  const lines = values.flatMap(({ value, line }) =>
    [value].flat().map((item) => {
      const { language, stretch } = readJsonStretch(item, { file, place: `line ${line}` });
      // The list itself is the scope of its words, so they are anchored within it.
      const { anchor } = (item as { words: { anchor?: number } }).words;
      return { language, stretch: { ...stretch, words: stretch.words.map((word) => ({ ...word, anchor })) } };
    }),
  );
  const stretches = lines.map(({ stretch }) => stretch);
  return { format: 'jsonl', language: lines[0]?.language, stretches, layout: () => places.layout(stretches) };
}

export class JsonLineReader {
  /** Once a line has shown this, it holds for later ones too, which may be too short to show it. */
  private hasMilliseconds = false;

  constructor(private readonly options: ReaderOptions) {}

  read({ text, offset }: TextLine, lineNumber: number): { language?: string; stretches: readonly Stretch[] } {
    const { file, locates = true } = this.options;
    const values = parseJsonValues(text, file, lineNumber);
    const lines = values.map(({ value, line }) => readJsonStretch(value, { file, place: `line ${line}` }));
    let stretches = lines.map(({ stretch }) => stretch);
    if (locates && !addPlainOffsets(stretches, text, offset)) {
      const reading = readNative(text, values, file);
      stretches = locate(reading.stretches, reading.layout(), offset);
    }
    const inMilliseconds = isInMilliseconds(stretches);
    const isWhole = ({ words }: Stretch): boolean => words.every(({ start }) => (start ?? 0) % 1 === 0);
    this.hasMilliseconds = inMilliseconds || (this.hasMilliseconds && stretches.every(isWhole));
    return {
      language: lines[0]?.language,
      stretches: this.hasMilliseconds ? stretches.map(stretchInSeconds) : stretches,
    };
  }
}

const WORD_KEY = /"word"\s*:\s*"/g;

/** The usual line has each word, unescaped, after a key "word", and needs no second parse. False for any other. */
function addPlainOffsets(stretches: readonly Stretch[], line: string, offset: number): boolean {
  WORD_KEY.lastIndex = 0;
  for (const { words } of stretches)
    for (const word of words as { word: string; offsets?: readonly number[] }[]) {
      if (!WORD_KEY.test(line) || !line.startsWith(word.word, WORD_KEY.lastIndex)) return false;
      const to = WORD_KEY.lastIndex + word.word.length;
      if (line[to] !== '"' || word.word !== word.word.trim()) return false;
      if (word.word !== '') word.offsets = [offset + WORD_KEY.lastIndex, offset + to];
    }
  return !WORD_KEY.test(line);
}

/** A stretch, with the language that it declares. */
export function readJsonStretch(value: unknown, where: Where): { language?: string; stretch: Stretch } {
  const fail = (cause: string): never => {
    throw new InputError(cause, where);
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
