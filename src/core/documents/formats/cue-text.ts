// What a subtitle cue says: its words and speakers, without markup or the repeats that animate it.
import { decodeHTMLStrict } from 'entities/decode';
import { withOneNameEach } from '../speaker-names.js';
import { isWordByWord, phraseOf, type TimedText, splitWords, turnsOf } from '../stretches.js';
import type { Stretch, Word } from '../transcript.js';

export interface SubtitleCue {
  readonly start: number;
  readonly end: number;
  readonly lines: readonly string[];
}

// Only the formats' own tags, so that <unk> and <inaudible> stay.
const MARKUP = /<\/?(?:[biucv]|font|lang|ruby|rt)(?:[.\s][^<>]*)?>|<\d[\d:.]*>|\{\\[^{}]*\}/gi;
const VOICE = /<v(?:\.[^\s<>]*)?\s([^<>]*)>|\[(speaker[ \xA0_]?\w+)\]:?|^(speaker[ \xA0_]?(?:\d+|[a-z])):/gim;

export function stretchesOfCues(cues: readonly SubtitleCue[], { escaped }: { escaped: boolean }): Stretch[] {
  const plain = (text: string): string => {
    const bare = text.replace(MARKUP, '');
    return escaped ? decodeHTMLStrict(bare) : bare;
  };
  let labelled: string | undefined;
  const typed = withoutScrolling(cues).flatMap(({ start, end, lines }) => {
    const [opening, ...voiced] = lines.join('\n').split(VOICE);
    const parts = [{ marked: opening, speaker: labelled }];
    for (let i = 0; i < voiced.length; i += 4) {
      const [tag, bracketed, prefixed, marked] = voiced.slice(i, i + 4);
      // A voice tag ends with its cue. A written label is often given only when the speaker changes.
      labelled = bracketed ?? prefixed;
      parts.push({ marked, speaker: labelled ?? plain(tag).trim() });
    }
    return parts
      .map((part) => ({ ...part, start, end, text: plain(part.marked) }))
      .filter(({ text }) => text.trim());
  });
  const pieces = withOneNameEach(typed);
  if (isHighlighted(pieces)) return joinHighlights(pieces, plain);
  if (!isWordByWord(pieces)) return pieces.map(cueOf);
  return pieces.flatMap((piece) =>
    turnsOf([piece]).map((turn) => ({ ...turn, start: piece.start, end: piece.end })),
  );
}

const cueOf = (piece: TimedText): Stretch => ({ ...phraseOf(piece), text: piece.text.trim() });

type MarkedText = TimedText & { readonly marked: string };

/** YouTube's captions, which time words inline, show each line again above the next. */
function withoutScrolling(cues: readonly SubtitleCue[]): readonly SubtitleCue[] {
  if (!cues.some(({ lines }) => lines.some((line) => /\d><c>/.test(line)))) return cues;
  return cues.map((cue, i) => {
    const repeats = cue.lines[0] === cues[i - 1]?.lines.at(-1)?.replace(MARKUP, '');
    return repeats ? { ...cue, lines: cue.lines.slice(1) } : cue;
  });
}

/** Whisper's `--highlight_words` repeats a cue for each of its words, with that word underlined. */
function isHighlighted(pieces: readonly MarkedText[]): boolean {
  return pieces.some(({ text, marked }, i) => {
    const previous = pieces[i - 1];
    return text === previous?.text && marked !== previous.marked && marked.includes('<u>');
  });
}

function joinHighlights(pieces: readonly MarkedText[], plain: (text: string) => string): Stretch[] {
  const stretches: (Stretch & { end?: number | null; words: Word[] })[] = [];
  let lastOffset = -1;
  pieces.forEach((piece, i) => {
    const offset = piece.marked.indexOf('<u>');
    if (piece.text !== pieces[i - 1]?.text || (offset >= 0 && offset <= lastOffset)) {
      stretches.push({ ...cueOf(piece), words: splitWords(piece.text) });
      lastOffset = -1;
    }
    const stretch = stretches[stretches.length - 1];
    stretch.end = piece.end;
    if (offset < 0) return;
    lastOffset = offset;
    const index = splitWords(`${plain(piece.marked.slice(0, offset))}x`).length - 1;
    const word = stretch.words[index];
    if (word) stretch.words[index] = { ...word, start: word.start ?? piece.start, end: piece.end };
  });
  return stretches;
}
