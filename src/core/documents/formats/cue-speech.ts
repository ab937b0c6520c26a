// The words of subtitle cues: each once, however often it is shown, and with its own time where it has one.
import { type Excerpt, offsetsIn } from '../excerpt.js';
import { parseTime } from '../fields.js';
import type { AnchoredWord } from '../listing.js';
import { withOneNameEach } from '../speaker-names.js';
import { isWordByWord, splitWords, turnsOf } from '../stretches.js';
import type { Stretch } from '../transcript.js';
import type { Cue } from './cue-text.js';

/** For each line that is shown again, the line in which its words were first shown. */
type Repeats = Map<Excerpt, Excerpt>;

interface Spoken extends Stretch {
  readonly text: string;
  readonly words: AnchoredWord[];
  end: number;
}

const INLINE_TIME = /<(\d[\d:.]*)>/g;
/** Captions that roll up leave the screen in a longer silence. */
const MAX_ROLL_GAP_SECONDS = 2;

const linesIn = (cue?: Cue): Excerpt[] => cue?.turns.flatMap(({ lines }) => lines) ?? [];
const sameLines = (a: readonly Excerpt[], b: readonly Excerpt[]): boolean =>
  a.length === b.length && a.every(({ text }, position) => text.trim() === b[position].text.trim());

export function stretchesOfCues(
  document: string,
  cues: readonly Cue[],
): { stretches: Stretch[]; repeats: Repeats } {
  const highlights = findHighlights(document, cues);
  const counts = highlights ? highlightedCounts(cues, highlights) : rolledCounts(document, cues);
  const repeats: Repeats = new Map();
  const spoken: Spoken[] = [];
  let shown: Spoken[] = [];
  cues.forEach((cue, position) => {
    const [own, earlier] = [linesIn(cue), linesIn(cues[position - 1]).slice(-counts[position])];
    for (let line = 0; line < counts[position]; line++)
      repeats.set(own[line], repeats.get(earlier[line]) ?? earlier[line]);
    const added = cue.turns.flatMap(({ lines, speaker, endsTurn }) => {
      const fresh = lines.filter((line) => !repeats.has(line));
      const text = fresh.map((line) => line.text.trim()).join('\n');
      const { start, end } = cue;
      const marks = { ...(speaker && { speaker }), ...(endsTurn && { endsTurn }) };
      return text ? { ...marks, start, end, words: wordsOf(document, cue, fresh), text } : [];
    });
    spoken.push(...added);
    if (added.length > 0) shown = added;
    if (highlights) highlight(shown, cue, highlights[position]);
  });
  const stretches = withOneNameEach(spoken);
  if (highlights || !isWordByWord(stretches)) return { stretches, repeats };
  const timed = stretches.map((stretch) => {
    if (stretch.words.some(({ start }) => start != null)) return stretch;
    return { ...stretch, words: turnsOf([{ ...stretch, anchor: stretch.words[0].anchor }])[0].words };
  });
  return {
    stretches: timed.map((own, position) => (own.text.includes('\n') ? stretches[position] : own)),
    repeats,
  };
}

/** WebVTT may time the words within a cue: `I <00:00.800>need`. */
function wordsOf(document: string, cue: Cue, lines: readonly Excerpt[]): AnchoredWord[] {
  if (lines.length === 0) return [];
  const [from, to] = [lines[0].from, lines[lines.length - 1].to];
  if (document.slice(from, to).search(INLINE_TIME) < 0)
    return lines.flatMap((line) => splitWords(line.text, line.from));
  const placed = lines.flatMap((line) =>
    Array.from(line.text.matchAll(/\S+/g), ({ 0: word, index }) => ({
      word,
      anchor: line.from,
      offsets: offsetsIn(line, index, index + word.length),
    })),
  );
  const timesBefore = (position: number): number[] => {
    const between = document.slice(
      placed[position - 1]?.offsets[1] ?? from,
      placed[position]?.offsets[0] ?? to,
    );
    return Array.from(between.matchAll(INLINE_TIME), ([, time]) => parseTime(time));
  };
  return placed.map(({ word, anchor }, position) => ({
    word,
    anchor,
    start: timesBefore(position).at(-1) ?? (position === 0 ? cue.start : null),
    end: timesBefore(position + 1).at(0) ?? (position === placed.length - 1 ? cue.end : null),
  }));
}

/** For each cue, how many of its first lines have rolled up from the cue before. */
function rolledCounts(document: string, cues: readonly Cue[]): number[] {
  const counts = cues.map((cue, position) => {
    const [own, earlier] = [linesIn(cue), linesIn(cues[position - 1])];
    if (earlier.length === 0 || cue.start - cues[position - 1].end > MAX_ROLL_GAP_SECONDS) return 0;
    const overlaps = (count: number): boolean => sameLines(own.slice(0, count), earlier.slice(-count));
    for (let count = Math.min(own.length - 1, earlier.length, MAX_ROLLED_LINES); count > 0; count--)
      if (overlaps(count)) return count;
    return overlaps(own.length) ? own.length : 0;
  });
  if (/\d><c>/.test(document)) return counts;
  // People do repeat a line, so the file as a whole must roll.
  const longer = cues.filter((cue, position) => position > 0 && linesIn(cue).length > 1);
  const rolled = cues.flatMap((cue, position) =>
    counts[position] > 0 && counts[position] < linesIn(cue).length ? linesIn(cue)[0].text : [],
  );
  const isRolling = rolled.length > longer.length / 2 && splitWords(rolled.join(' ')).length > 2;
  return isRolling ? counts : counts.fill(0);
}

const MAX_ROLLED_LINES = 8;

/**
 * Whisper's `--highlight_words` repeats a cue for each of its words, with that word underlined.
 * For such a file this gives the position of the underlined word in each cue, or -1.
 */
function findHighlights(document: string, cues: readonly Cue[]): number[] | undefined {
  if (!document.includes('<u>')) return undefined;
  const highlights = cues.map((cue) => {
    const [, before, inside] = /^([^]*?)<u>([^<]*)/.exec(document.slice(cue.from, cue.to)) ?? [];
    if (!inside?.trim()) return -1;
    const underlined = cue.from + before.length;
    const ends = linesIn(cue).flatMap((line) =>
      Array.from(
        line.text.matchAll(/\S+/g),
        ({ 0: word, index }) => offsetsIn(line, index, index + word.length)[1],
      ),
    );
    return ends.findIndex((end) => end > underlined);
  });
  const moves = (cue: Cue, position: number): boolean =>
    highlights[position] !== highlights[position - 1] && sameLines(linesIn(cue), linesIn(cues[position - 1]));
  return cues.some((cue, position) => position > 0 && moves(cue, position)) ? highlights : undefined;
}

function highlightedCounts(cues: readonly Cue[], highlights: readonly number[]): number[] {
  let last = -1;
  return cues.map((cue, position) => {
    const goesOn = highlights[position] < 0 || highlights[position] > last;
    const isRepeat = goesOn && sameLines(linesIn(cue), linesIn(cues[position - 1]));
    last = isRepeat ? Math.max(last, highlights[position]) : highlights[position];
    return isRepeat ? linesIn(cue).length : 0;
  });
}

function highlight(shown: readonly Spoken[], { start, end }: Cue, position: number): void {
  for (const stretch of shown) {
    const { words } = stretch;
    stretch.end = end;
    if (words[position]) words[position] = { ...words[position], start, end };
    position -= words.length;
  }
}
