// Tells the speech in subtitle cues from their tags and speakers' labels.
import { decodeHTMLStrict } from 'entities/decode';
import { type Excerpt, excerptOf, offsetsIn, type Syntax } from '../excerpt.js';
import type { Interval } from '../../time.js';
import { findLabel, isBareName } from '../labels.js';

/** A cue from its number or name to the blank lines after it. Its lines are as the document has them. */
export interface CueBlock extends Interval {
  readonly from: number;
  readonly to: number;
  readonly lines: readonly Excerpt[];
}

/** What one speaker says in a cue. Its offsets take in its label. */
export interface Turn {
  readonly from: number;
  readonly to: number;
  readonly speaker?: string;
  /** Whether the speaker was named by an earlier cue. */
  readonly inherits: boolean;
  /** Whether a mark shows that someone else speaks next. */
  readonly endsTurn: boolean;
  readonly lines: readonly Excerpt[];
}

export interface Cue extends CueBlock {
  readonly turns: readonly Turn[];
}

// Only the formats' own tags, so that <unk> and <inaudible> stay. Ruby text is a reading aid, and is not spoken.
const MARKUP =
  /<rt(?:\.[^<>]*)?>[^<]*|<\/?(?:[biucv]|font|lang|ruby|rt)(?:[.\s][^<>]*)?>|<\d[\d:.]*>|\{\\[^{}]*\}|\s?\[SPEAKER_TURN\]/;
const SRT: Syntax = { special: new RegExp(MARKUP, 'gi'), decode: () => '' };
const VTT: Syntax = {
  special: new RegExp(`&#?\\w+;|${MARKUP.source}`, 'gi'),
  decode: (match) => (match[0] === '&' ? decodeHTMLStrict(match) : ''),
};
const VOICE = /^<v(?:\.[^\s<>]*)?\s([^<>]*)>/i;
/** Where another speaker may begin within a line. */
const BEFORE_SPEAKER = /(?=<v[.\s])|(?=\[speaker[\s_]?\d+\])/i;
const NEW_SPEAKER = /^\s*(?:>>+\s*|[-–]\s+|-(?=\p{Lu}))/u;
/** Meeting tools put the name that each person chose, whatever it is, before every cue. */
const ANY_LABEL = /^\s*([^:\s][^:]{0,79}):(?:\s+|$)/;
const MIN_LABELLED_SHARE = 0.8;

// WebVTT players differ on every other character reference.
type OpenTurn = { -readonly [Key in keyof Turn]: Turn[Key] } & { lines: Excerpt[]; hasVoice?: boolean };

export function findSpeech(document: string, blocks: readonly CueBlock[], isVtt: boolean): Cue[] {
  const plain = (from: number, to: number): Excerpt => excerptOf(document, from, to, isVtt ? VTT : SRT);
  const openings = blocks.flatMap(({ lines: [line] }) => (line ? plain(line.from, line.to).text : []));
  const names = openings.flatMap((text) => ANY_LABEL.exec(text)?.[1] ?? []);
  const labelsAll =
    names.length >= MIN_LABELLED_SHARE * openings.length && new Set(names).size < names.length;
  const isHeaded =
    !isVtt &&
    blocks.every(
      ({ lines }) => lines.length > 1 && isBareName(lines[0].text) && !/\p{Lu}{4}/u.test(lines[1].text),
    );

  const labelOf = (text: string, open?: OpenTurn): { length: number; speaker?: string } | undefined => {
    const label = findLabel(text);
    const previous = open?.lines.at(-1)?.text ?? '.';
    // A name and a colon may also come to open a line by wrapping.
    const opensSentence = /[.?!\])]["”]?\s*$/.test(previous) || !/\p{Ll}/u.test(label?.speaker ?? '');
    const isNumbered = /^speaker/i.test(label?.speaker ?? '');
    if (label?.speaker && label.start === undefined && (opensSentence || isNumbered)) return label;
    const any = labelsAll && !open ? ANY_LABEL.exec(text) : NEW_SPEAKER.exec(text);
    return any ? { length: any[0].length, speaker: any[1] } : undefined;
  };

  // Recognisers give a label such as "Speaker 1" only when the speaker changes.
  let carried: string | undefined;
  let last: OpenTurn | undefined;
  return blocks.map((block) => {
    const turns: OpenTurn[] = [];
    for (const line of block.lines) {
      let to = line.from;
      for (const raw of line.text.split(BEFORE_SPEAKER)) {
        const from = to;
        to += raw.length;
        let speech = plain(from, to);
        const open = turns.at(-1);
        const voice = VOICE.exec(raw)?.[1];
        let label = voice !== undefined || open?.hasVoice ? undefined : labelOf(speech.text, open);
        if (isHeaded && !open) label = { length: speech.text.length, speaker: speech.text.trim() };
        if (label) speech = plain(offsetsIn(speech, 0, label.length)[1], to);
        if (voice !== undefined || label || !open) {
          const inherits = voice === undefined && !label && carried !== undefined;
          const speaker = inherits ? carried : (label?.speaker ?? (voice && decodeHTMLStrict(voice).trim()));
          if (!inherits) carried = /^speaker/i.test(label?.speaker ?? '') ? speaker : undefined;
          if (last && label && !speaker) last.endsTurn = true;
          last = { from, to, speaker, inherits, endsTurn: false, lines: [], hasVoice: voice !== undefined };
          turns.push(last);
        }
        const turn = turns[turns.length - 1];
        turn.to = to;
        turn.endsTurn ||= raw.includes('[SPEAKER_TURN]');
        if (speech.text.trim() !== '') turn.lines.push(speech);
      }
    }
    // A line that holds only a tag, such as the one that opens italics, is no turn.
    return { ...block, turns: turns.filter(({ lines }) => lines.length > 0) };
  });
}
