// Tells a transcript's format from its first lines, without loading any reader.
import { InputError } from '../input-error.js';
import { CLOCK, NUMBER } from './fields.js';
import { findLayout, isHeader } from './formats/table-layout.js';
import { parseJsonValues } from './json.js';
import type { InputFormat } from './read-options.js';

/** How many lines with content decide the format. */
export const HEAD_LINES = 12;
const MAX_HEAD_LINE_LENGTH = 10_000;

const JSON_START = /^\s*(?:(?:\[\s*){0,20}\{\s*["'}]|\[\s*["\]]|(?:\[\s*){20})/;
const JSON_KEY = /^\s*(\[?\{\s*"\w+"\s*:|"\w+"\s*: ?[[{])/;
const CUE_TIMES = new RegExp(String.raw`^\s*\[?${CLOCK}\s*-->\s*${CLOCK}`);
const CTM_LINE = new RegExp(
  String.raw`^\s*(\S+)\s+(\S+)\s+(${NUMBER})\s+(${NUMBER})\s+\S+(?:\s+\S+){0,3}\s*$`,
);

/** `json` stands for any recogniser's JSON, which its fields tell apart later. */
export function recogniseFormat(text: string, file?: string): InputFormat | 'json' {
  const lines = headLines(text);
  if (JSON_START.test(text)) return isJsonLines(lines) ? 'jsonl' : 'json';
  const head = lines.map((line) => line.slice(0, MAX_HEAD_LINE_LENGTH));
  const [first = ''] = head;
  if (first.startsWith('ooBinaryFile'))
    throw new InputError('a binary Praat file; save it as text', { file });
  if (head.some((line) => line.includes('\0')))
    throw new InputError('not UTF-8 text; save it as UTF-8', { file });
  if (/^\s*(<\?xml|<!doctype|<html|\{\\rtf)/i.test(first)) {
    throw new InputError('XML, HTML and RTF are not read; export it as text, subtitles or a TextGrid', {
      file,
    });
  }
  if (/^\s*(File type\s*=\s*)?"ooTextFile/.test(first)) return 'textgrid';
  if (/^\s*WEBVTT/.test(first)) return 'vtt';
  if (head.some((line) => CUE_TIMES.test(line))) return 'srt';
  if (head.some((line) => JSON_KEY.test(line))) {
    throw new InputError('remove the text before the JSON, or use --from text', {
      file,
      place: JSON.stringify(first.slice(0, 30)),
    });
  }
  const layout = findLayout(head);
  if (layout?.header === undefined && isCtm(head)) return 'ctm';
  if (layout) return layout.delimiter === '\t' ? 'tsv' : 'csv';
  return 'text';
}

/** Whether more lines could show what looks like plain text to be something else: a cue number, say. */
export const couldBePreamble = (line: string): boolean =>
  /^\s*(\d+\s*$|;;|#|sep=|[[{]\s*$)|\d[\s,;|]{1,3}\d/.test(line) || isHeader(line);

export function headLines(text: string): string[] {
  const lines: string[] = [];
  for (const [line] of text.matchAll(/[^\r\n]+/g)) {
    if (line.trim() !== '' && lines.push(line) === HEAD_LINES) break;
  }
  return lines;
}

/** A recogniser's whole response may also be one line with `words`, but it has more beside them. */
function isJsonLines(lines: readonly string[]): boolean {
  if (!lines[0].includes('"words"')) return false;
  let first;
  try {
    first = parseJsonValues(lines[0])[0].value as Record<string, unknown>;
  } catch {
    return false;
  }
  if (!Array.isArray(first.words)) return false;
  const [word] = first.words;
  if (word?.word === undefined && (word?.text ?? word?.name) !== undefined) return false;
  const isResponse =
    'segments' in first ||
    'punct' in first ||
    ('text' in first && ('duration' in first || 'language' in first));
  return lines.length > 1 || !isResponse || 'speaker' in first;
}

/** "call me 555 1234 today" has the fields of a CTM line too, so one line alone must look more like one. */
function isCtm(head: readonly string[]): boolean {
  const lines = head.filter((line) => !/^\s*(;;|#)/.test(line));
  const rows = lines.map((line) => CTM_LINE.exec(line)).filter((row) => row !== null);
  if (rows.length === 0 || rows.length < lines.length / 2) return false;
  const hasChannels = rows.every(([, , channel]) => /^([A-H]|\d\d?)$/.test(channel));
  const hasFractions = rows.some(([, , , start, duration]) => /[.,]\d/.test(start + duration));
  const sharesRecording = rows.length > 1 && rows[0][1] === rows[1][1];
  return [hasChannels, hasFractions, sharesRecording].filter(Boolean).length >= 2;
}
