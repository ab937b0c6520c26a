// SRT, WebVTT, YouTube's SBV, and the cue-a-line form that Whisper prints to the terminal.
import { InputError } from '../../input-error.js';
import { deletion, type Excerpt, type Line, linesOf, removeFromList, type Splice } from '../excerpt.js';
import { CLOCK, parseTime } from '../fields.js';
import type { Reading } from '../listing.js';
import type { ReadOptions } from '../read-options.js';
import { stretchesOfCues } from './cue-speech.js';
import { type Cue, type CueBlock, findSpeech, type Turn } from './cue-text.js';
import { escapeVtt } from './vtt-escape.js';

const TIMES = new RegExp(String.raw`^\s*(\[?)(${CLOCK})\s*-->\s*(${CLOCK})(?:\]|(?=\s)|$)`);
const SBV_TIMES = new RegExp(String.raw`^\s*()(${CLOCK}),(${CLOCK})\s*$`);
const BROKEN_TIMES = /^\[?\d+:\d[\d:.,]*\s*(-+|[–—])\s*>|^\S+\s*-->\s*\d+:\d/;

/** Tags whose effect may reach past the turn that they stand in. */
const STYLE = /<\/?(?:[biuc]|font)\b[^<>]*>|\{\\[^{}]*\}/gi;

export function readSubtitles(document: string, { file, from }: ReadOptions): Reading {
  const isVtt = from === 'vtt' || /^\s*WEBVTT/.test(document);
  const { header, blocks } = findBlocks(linesOf(document), from === 'sbv' ? SBV_TIMES : TIMES, isVtt, file);
  if (blocks.length === 0 && !/^\s*(WEBVTT|$)/.test(document))
    throw new InputError('no subtitle cues found', { file });
  const cues = findSpeech(document, blocks, isVtt);
  const { stretches, repeats } = stretchesOfCues(document, cues);
  const preamble = isVtt ? [] : header.map(({ text }) => ({ words: [], text }));
  return {
    language: header.map(({ text }) => /^\s*Language:\s*(\S+)/i.exec(text)?.[1]).find(Boolean),
    stretches: [...preamble, ...stretches],
    layout: () => ({
      listings: cues
        .flatMap(({ turns }) => turns.flatMap(({ lines }) => lines))
        .map((line) => {
          const { from, to } = repeats.get(line) ?? line;
          return { scope: [from, to], excerpts: [line] };
        }),
      escape: isVtt ? escapeVtt : undefined,
      tidy: (rewritten) => removeEmptied(document, cues, (line) => rewritten.get(line) === ''),
    }),
  };
}

function findBlocks(
  lines: readonly Line[],
  timesPattern: RegExp,
  isVtt: boolean,
  file?: string,
): { header: Excerpt[]; blocks: CueBlock[] } {
  const header: Excerpt[] = [];
  const blocks: (CueBlock & { lines: Excerpt[]; to: number })[] = [];
  const textAt = (position: number): string | undefined => lines[position]?.text.trim();
  let [isNumbered, inComment] = [false, false];
  for (const [position, line] of lines.entries()) {
    const text = line.text.trim();
    const block = blocks.at(-1);
    const body = block?.lines ?? header;
    const times = timesPattern.exec(line.text);
    if (times) {
      const [{ length }, bracket, start, end] = times;
      const hasNumber = !bracket && /^\s*\d+\s*$/.test(body.at(-1)?.text ?? '');
      if (!block) isNumbered = hasNumber;
      const follows = Boolean(textAt(position - 1));
      const hasName = isVtt && !inComment && follows && textAt(position - 2) === '' && body.length > 0;
      const { from } = (((hasNumber && (isNumbered || follows)) || hasName) && body.pop()) || line;
      if (block) block.to = Math.min(block.to, from);
      const own = bracket ? [{ text: line.text.slice(length), from: line.from + length, to: line.to }] : [];
      blocks.push({ start: parseTime(start), end: parseTime(end), from, to: line.next, lines: own });
      inComment = false;
    } else if (BROKEN_TIMES.test(text)) {
      const where = { file, place: `line ${line.number}` };
      throw new InputError('cue times must look like 00:01:02,500 --> 00:01:04,000', where);
    } else {
      const opensComment = isVtt && textAt(position - 1) === '' && /^(NOTE(\s|$)|STYLE$|REGION$)/.test(text);
      inComment = text !== '' && (inComment || opensComment);
      if (inComment) continue;
      if (text !== '') body.push(line);
      if (block?.to === line.from) block.to = line.next;
    }
  }
  return { header, blocks };
}

/** A blank line would end its cue, so an emptied line goes; and so does a turn or a cue with nothing left. */
function removeEmptied(
  document: string,
  cues: readonly Cue[],
  isEmptied: (line: Excerpt) => boolean,
): Splice[] {
  const turns = cues.flatMap((cue) => cue.turns);
  const gone = new Set<Turn>();
  // A label stays if later cues, which have none, rely on it.
  let isReliedOn = false;
  for (const turn of turns.toReversed()) {
    const goes: boolean = turn.lines.every(isEmptied) && !(isReliedOn && !turn.inherits);
    if (goes) gone.add(turn);
    isReliedOn = turn.inherits && (isReliedOn || !goes);
  }
  return cues.flatMap((cue) => {
    if (cue.turns.length > 0 && cue.turns.every((turn) => gone.has(turn))) return deletion(cue.from, cue.to);
    const lineBreaks = cue.turns.flatMap(({ lines }) => {
      const emptied = lines.filter(isEmptied);
      return removeFromList(lines, isEmptied).map(({ from, to }, position) =>
        from < emptied[position].from
          ? deletion(from, emptied[position].from)
          : deletion(emptied[position].to, to),
      );
    });
    const removals = removeFromList(cue.turns, (turn) => gone.has(turn)).map(({ from, to }) => {
      const styles = document.slice(from, to).match(STYLE) ?? [];
      return { from, to, text: styles.join('') };
    });
    return [...lineBreaks, ...removals];
  });
}
