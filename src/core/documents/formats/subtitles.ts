// SRT and WebVTT, and the cue-a-line form that Whisper prints to the terminal.
import { InputError } from '../../input-error.js';
import { CLOCK, parseTime } from '../fields.js';
import type { ReadOptions } from '../read-options.js';
import type { Transcript } from '../transcript.js';
import { type SubtitleCue, stretchesOfCues } from './cue-text.js';

const TIMES = new RegExp(String.raw`^(\[?)(${CLOCK})\s*-->\s*(${CLOCK})(?:\]|(?=\s)|$)(.*)`);
const BROKEN_TIMES = /^\[?\d+:\d[\d:.,]*\s*(-+|[–—])\s*>|^\S+\s*-->\s*\d+:\d/;

export function readSubtitles(text: string, { file, from }: ReadOptions): Transcript {
  const lines = text.split(/\r\r?\n|[\r\n]/).map((line) => line.trim());
  const isVtt = from === 'vtt' || /^\s*WEBVTT/.test(text);
  const header: string[] = [];
  const cues: (SubtitleCue & { lines: string[] })[] = [];
  let numbered = false;
  let inComment = false;
  for (const [i, line] of lines.entries()) {
    const body = cues.at(-1)?.lines ?? header;
    const times = TIMES.exec(line);
    if (times) {
      const [, bracket, start, end, rest] = times;
      const hasNumber = !bracket && /^\d+$/.test(body.at(-1) ?? '');
      if (cues.length === 0) numbered = hasNumber;
      const hasName = !inComment && Boolean(lines[i - 1]) && lines[i - 2] === '' && body.length > 1;
      if ((hasNumber && (numbered || lines[i - 1] !== '')) || (isVtt && hasName)) body.pop();
      cues.push({ start: parseTime(start), end: parseTime(end), lines: bracket ? [rest] : [] });
      inComment = false;
    } else if (line === '') {
      inComment = false;
    } else if (BROKEN_TIMES.test(line)) {
      throw new InputError('cue times must look like 00:01:02,500 --> 00:01:04,000', {
        file,
        place: `line ${i + 1}`,
      });
    } else {
      inComment ||= isVtt && lines[i - 1] === '' && /^(NOTE(\s|$)|STYLE$|REGION$)/.test(line);
      if (!inComment) body.push(line);
    }
  }
  if (cues.length === 0 && !/^\s*(WEBVTT|$)/.test(text))
    throw new InputError('no subtitle cues found', { file });
  const language = header.map((line) => /^Language:\s*(\S+)/i.exec(line)?.[1]).find(Boolean);
  return { language, stretches: stretchesOfCues(cues, { escaped: isVtt }) };
}
