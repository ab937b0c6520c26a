// JSON as recognisers save it: one value or many in a row, and with Python's NaN.
import { InputError } from '../input-error.js';
import { MAX_JSON_DEPTH, MAX_JSON_OBJECTS } from './limits.js';

export interface JsonValue {
  readonly value: unknown;
  /** The line on which it starts. */
  readonly line: number;
  /** Its text, with Python's NaN and Infinity blanked out to the same length, and where that starts. */
  readonly json: string;
  readonly from: number;
}

const STRING_OR_NAN = /("[^"\\]*(?:\\.[^"\\]*)*"?)|-?\b(?:NaN|Infinity)\b/g;

const [QUOTE, BACKSLASH, OPEN_OBJECT, OPEN_LIST, CLOSE_OBJECT, CLOSE_LIST] = Array.from('"\\{[}]', (mark) =>
  mark.charCodeAt(0),
);

export function parseJsonValues(text: string, file?: string, firstLine = 1): JsonValue[] {
  const values: JsonValue[] = [];
  let [line, objects] = [firstLine, 0];
  const refuse = (cause: string): never => {
    throw new InputError(cause, { file, place: `line ${line}` });
  };
  // Brackets are matched before parsing, so that what is past a limit is never built.
  const endOfValue = (from: number): number => {
    for (let i = from, depth = 0; i < text.length; i++) {
      const code = text.charCodeAt(i);
      if (code === QUOTE) {
        while (++i < text.length && text.charCodeAt(i) !== QUOTE) if (text.charCodeAt(i) === BACKSLASH) i++;
      } else if (code === OPEN_OBJECT || code === OPEN_LIST) {
        if (++depth > MAX_JSON_DEPTH) refuse(`JSON nested deeper than the limit of ${MAX_JSON_DEPTH}`);
        if (++objects > MAX_JSON_OBJECTS)
          refuse(`over the limit of ${MAX_JSON_OBJECTS.toLocaleString('en')} JSON objects and lists`);
      } else if ((code === CLOSE_OBJECT || code === CLOSE_LIST) && --depth <= 0) {
        return i + 1;
      }
    }
    return text.length;
  };
  for (let from = skipSpace(text, 0), counted = 0; from < text.length;) {
    line += countLineEnds(text.slice(counted, from));
    counted = from;
    const to = endOfValue(from);
    const { value, json } = parseValue(text.slice(from, to), line, file);
    values.push({ value, json, line, from });
    from = skipSpace(text, to);
  }
  return values;
}

/** For a file that must hold exactly one value. */
export function parseJson(text: string, file?: string): unknown {
  const [first, second] = parseJsonValues(text, file);
  if (!first) throw new InputError('it is empty', { file });
  if (second) throw new InputError('more JSON after the end', { file, place: `line ${second.line}` });
  return first.value;
}

function parseValue(json: string, line: number, file?: string): Pick<JsonValue, 'value' | 'json'> {
  const replaceNaN = (blank: (match: string) => string): string =>
    json.replace(STRING_OR_NAN, (match, string?: string) => string ?? blank(match));
  try {
    return { value: JSON.parse(json), json };
  } catch {
    // Perhaps it has a NaN.
  }
  const sameLength = replaceNaN((match) => '""'.padEnd(match.length));
  json = replaceNaN(() => 'null');
  try {
    return { value: JSON.parse(json), json: sameLength };
  } catch (error) {
    const { message } = error as SyntaxError;
    const position = /end of JSON/.test(message)
      ? json.length
      : Number(/at position (\d+)/.exec(message)?.[1] ?? 0);
    const cause = message.replace(/( in JSON)? at position .*| is not valid JSON$/, '').replace(/\s+/g, ' ');
    const place = `line ${line + countLineEnds(json.slice(0, position).trimEnd())}`;
    throw new InputError(`not valid JSON (${position < json.length ? cause : 'it is cut short'})`, {
      file,
      place,
    });
  }
}

function skipSpace(text: string, from: number): number {
  while (from < text.length && /\s/.test(text[from])) from++;
  return from;
}

export function countLineEnds(text: string): number {
  const lineEnd = text.includes('\n') ? '\n' : '\r';
  let count = 0;
  for (let at = text.indexOf(lineEnd); at >= 0; at = text.indexOf(lineEnd, at + 1)) count++;
  return count;
}
