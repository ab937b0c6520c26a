// Tells a transcript's format from its first lines, without loading any reader.
import { InputError } from '../input-error.js';
import { CLOCK, NUMBER, parseTime, STM_FIELDS } from './fields.js';
import { isNative, isPlainTurn } from './formats/jsonl.js';
import { couldOpenTable, findShape } from './formats/table-columns.js';
import { parseJsonValues } from './json.js';
import { checkIsTranscript } from './other-formats.js';
import type { InputFormat, ReadOptions } from './read-options.js';

/** How many lines with content decide the format. */
export const HEAD_LINES = 12;
const MAX_HEAD_LINE_LENGTH = 10_000;

const JSON_START = /^\s*(?:(?:\[\s*){0,20}\{\s*["'}]|\[\s*["\]]|(?:\[\s*){20})/;
const JSON_KEY = /^\s*(\[?\{\s*"\w+"\s*:|"\w+"\s*: ?[[{])/;
const CUE_TIMES = new RegExp(String.raw`^\s*\[?${CLOCK}\s*-->\s*${CLOCK}`);
const SBV_TIMES = /^\s*\d:\d\d:\d\d\.\d{3},\d:\d\d:\d\d\.\d{3}\s*$/;
const CHAT_HEADER = /^\s*@(UTF8|Begin|Participants:|Languages:)/;
const CHAT_TIER = /^\*[\w-]{1,7}:\t/;
const CTM_LINE = new RegExp(
  String.raw`^\s*(\S+)\s+(\S+)\s+(${NUMBER})\s+(${NUMBER})\s+\S+(?:\s+\S+){0,3}\s*$`,
);

/** `json` stands for any recogniser's JSON, which its fields tell apart later. */
export function recogniseFormat(text: string, { file, column }: ReadOptions = {}): InputFormat | 'json' {
  const lines = headLines(text);
  if (JSON_START.test(text)) return isJsonLines(lines) ? 'jsonl' : 'json';
  const head = lines.map((line) => line.slice(0, MAX_HEAD_LINE_LENGTH));
  const [first = ''] = head;
  if (/^\s*</.test(first) && head.some((line) => line.includes('<ANNOTATION_DOCUMENT'))) return 'elan';
  checkIsTranscript(head, file);
  if (/^\s*(File type\s*=\s*)?"ooTextFile/.test(first)) return 'textgrid';
  if (/^\s*WEBVTT/.test(first)) return 'vtt';
  if (CHAT_HEADER.test(first) || head.some((line) => CHAT_TIER.test(line))) return 'chat';
  if (SBV_TIMES.test(first)) return 'sbv';
  // Times that follow other text, with no cue number, are a time stamp in a typed transcript.
  const firstCue = head.findIndex((line) => CUE_TIMES.test(line));
  if (
    firstCue === 0 ||
    (firstCue > 0 && (/^\s*\d+\s*$/.test(head[firstCue - 1]) || /^\s*\[/.test(head[firstCue])))
  )
    return 'srt';
  if (head.some((line) => JSON_KEY.test(line))) {
    throw new InputError('remove the text before the JSON, or use --from text', {
      file,
      place: JSON.stringify(first.slice(0, 30)),
    });
  }
  const shape = findShape(head, column);
  if (shape?.header === undefined && column === undefined) {
    if (isCtm(head)) return 'ctm';
    if (isStm(head)) return 'stm';
  }
  if (shape) return shape.delimiter === '\t' ? 'tsv' : 'csv';
  return 'text';
}

/** Whether more lines could show what looks like plain text to be something else: a cue number, say. */
export const couldBePreamble = (line: string): boolean =>
  /^\s*(\d+\s*$|;;|#|sep=|[[{]\s*$)|\d[\s,;|]{1,3}\d/.test(line) || couldOpenTable(line);

export function headLines(text: string): string[] {
  const lines: string[] = [];
  let start = 0;
  // Matching the line itself could overflow the stack, as a whole file may be one line.
  for (const { 0: ending, index } of text.matchAll(/\r\n?|\n|$/g)) {
    const line = text.slice(start, index);
    start = index + ending.length;
    // CTM and STM files may open with any number of comments.
    if (!/^\s*(;;\s|;*$)/.test(line) && lines.push(line) === HEAD_LINES) break;
  }
  return lines;
}

/** A recogniser's whole response may also be one line with `words`, but it has more beside them. */
function isJsonLines(lines: readonly string[]): boolean {
  if (!lines[0].includes('"words"')) return false;
  if (isPlainTurn(lines[0])) return true;
  let first;
  try {
    first = parseJsonValues(lines[0])[0].value as Record<string, unknown>;
  } catch {
    return false;
  }
  if (!isNative(first)) return false;
  const isResponse = 'text' in first && ('duration' in first || 'language' in first);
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

function isStm(head: readonly string[]): boolean {
  const lines = head.filter((line) => !/^\s*(;;|#)/.test(line));
  const rows = lines.map((line) => STM_FIELDS.exec(line)).filter((row) => row !== null);
  if (rows.length === 0) return false;
  const isRow = ([, , channel, , start, end]: RegExpExecArray): boolean =>
    /^([A-H]|\d\d?)$/i.test(channel) && parseTime(start) <= parseTime(end);
  const hasFractions = rows.some(([, , , , start, end]) => /[.,]\d/.test(start + end));
  const sharesRecording = rows.length > 1 && rows[0][1] === rows[1][1];
  return (
    rows.length >= lines.length / 2 &&
    [rows.every(isRow), hasFractions, sharesRecording].filter(Boolean).length >= 2
  );
}
