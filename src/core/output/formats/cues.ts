// Clean text as subtitles. Subtitles of the same format are edited in place; longer turns are cut into cues.
import { InputError } from '../../input-error.js';
import {
  type EditedStretch,
  editedText,
  replaceLineBreaks,
  type SentenceEdits,
} from '../../clean/edited-stretches.js';
import type { Transcript } from '../../documents/transcript.js';
import { repairTimes, spreadTimes } from '../../segment/times.js';
import { placeInTime } from '../rows.js';
import type { Writer } from '../writer.js';
import { editWriter } from './edit-writer.js';
import { openSame } from './same.js';
import { wholeDocument } from './whole-document.js';
import { timesOf } from '../../time.js';

export interface Caption {
  readonly speaker?: string | null;
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** Whether it was a subtitle in the input too. */
  readonly wasCue?: boolean;
}

type LooseCaption = Omit<Caption, 'start' | 'end'> & {
  readonly start: number | null;
  readonly end: number | null;
};

/** Two lines of 42 characters for seven seconds are the usual limits of subtitling. */
const MAX_CUE_LENGTH = 84;
const MAX_CUE_SECONDS = 7;

const SLOW_SECONDS_A_WORD = 0.6;

/** For speech that has only a time stamp at its start: the next stamp, unless that leaves a silence. */
function likelyEnd(position: number, all: readonly EditedStretch[]): number | null {
  const { start, words } = all[position].stretch;
  if (start == null) return null;
  const next = all[position + 1]?.stretch.start ?? Infinity;
  return Math.min(next > start ? next : Infinity, start + Math.max(1, words.length * SLOW_SECONDS_A_WORD));
}

function cuesOf(clean: EditedStretch, position: number, all: readonly EditedStretch[]): LooseCaption[] {
  const { speaker, start } = clean.stretch;
  const end = clean.stretch.end ?? likelyEnd(position, all);
  const whole = editedText(clean).trim();
  const wasCue = ['srt', 'vtt', 'sbv'].includes(clean.part.format ?? '');
  let words = repairTimes(clean.stretch.words);
  if (start != null && end != null) {
    const fits = whole.length <= MAX_CUE_LENGTH && end - start <= MAX_CUE_SECONDS;
    if (wasCue || fits) return [{ speaker, start, end, text: whole, wasCue }];
    if (timesOf(words).start === null) words = spreadTimes(words, start, end);
  }

  const cues: LooseCaption[] = [];
  let [first, text] = [0, ''];
  const close = (to: number): void => {
    const { start, end } = timesOf(words, first, to);
    // Recognisers stretch a word back over the silence before it.
    const shown = start === null || end === null ? start : Math.max(start, end - MAX_CUE_SECONDS);
    cues.push({ speaker, start: shown, end, text });
    [first, text] = [to, ''];
  };
  clean.texts.forEach((word, position) => {
    const seconds = (words[position].end ?? 0) - (timesOf(words, first, position).start ?? Infinity);
    if (text.length + word.length >= MAX_CUE_LENGTH || seconds > MAX_CUE_SECONDS) close(position);
    if (word) text = text ? `${text} ${word}` : word;
    if (clean.sentenceEnds.has(position) || position === words.length - 1) close(position + 1);
  });
  return cues;
}

/** Players need every cue to have a length, and to come in time order. */
function place(cues: readonly LooseCaption[], file?: string): Caption[] {
  if (cues.length > 0 && timesOf(cues).start === null)
    throw new InputError('subtitles need times, and there are none; give --audio to find them', { file });
  return placeInTime(cues)
    .map(({ start, end }, position) => ({
      ...cues[position],
      start: Math.max(0, start),
      end: Math.max(end, start + 0.001, 0.001),
    }))
    .sort((a, b) => a.start - b.start);
}

export function timeRange({ start, end }: Caption, decimalMark: string): string {
  const clock = (seconds: number): string => {
    const milliseconds = Math.round(seconds * 1000);
    const hours = String(Math.floor(milliseconds / 3_600_000)).padStart(2, '0');
    return hours + new Date(milliseconds % 3_600_000).toISOString().slice(13, 23).replace('.', decimalMark);
  };
  return `${clock(start)} --> ${clock(end)}`;
}

/** Whisper's terminal output and cues with no numbers are read as SRT, but no player would load them. */
const isProper = ({ format, source }: Transcript, wanted: string): boolean =>
  format === wanted &&
  /^\s*WEBVTT|^\s*\d+\s*[\r\n]\s*[\d:.,]+\s*-->/m.test(source?.text.slice(0, 10_000) ?? '');

export function cueWriter(
  format: 'srt' | 'vtt',
  write: (cues: readonly Caption[]) => string,
): Writer<SentenceEdits> {
  return editWriter((options) => {
    let output = wholeDocument<EditedStretch>((stretches) => {
      const spoken = stretches.filter(({ texts }) => texts.length > 0);
      const cues = spoken.flatMap(cuesOf).filter(({ text }) => text !== '');
      // A blank line would end the cue.
      return write(
        place(cues, options.file).map((cue) => ({ ...cue, text: replaceLineBreaks(cue.text, '\n') })),
      );
    });
    return {
      expect(part) {
        if (isProper(part, format)) output = openSame(options);
        output.expect?.(part);
      },
      add: (stretches) => output.add(stretches),
      end: () => output.end?.() ?? '',
    };
  });
}
