// Turns what the formats hold (words, labels, cues, channels) into stretches.
import type { AnchoredWord } from './listing.js';
import type { Stretch, Word } from './transcript.js';

type SpeakerChannel = Pick<Stretch, 'speaker' | 'channel'>;

/** Text with its times and speaker: one word or several. */
export interface TimedText extends SpeakerChannel {
  readonly text: string;
  readonly start?: number | null;
  readonly end?: number | null;
  /** The offset of the line, cell or JSON object that holds it. */
  readonly anchor?: number;
}

/** A shorter gap than this is no place to let another speaker in. */
const TURN_PAUSE_SECONDS = 0.2;

export const splitWords = (text: string, anchor?: number): AnchoredWord[] =>
  (text.match(/\S+/g) ?? []).map((word) => (anchor === undefined ? { word } : { word, anchor }));

/** Adding and scaling times leaves tails such as 1.7000000000000002. */
export const roundTime = (seconds: number): number => Math.round(seconds * 1e7) / 1e7;

/** What forced aligners write between words. */
export const isSilence = (label: string): boolean =>
  /^(sil|sp|!SIL|<(sil|SIL|eps|p:?|\/?s)>)$/.test(label.trim());

/** Text whose words have no times of their own. */
export function phraseOf({ text, start, end, anchor, ...who }: TimedText): Stretch {
  return { ...speakerOf(who), start: start ?? null, end: end ?? null, words: splitWords(text, anchor) };
}

/** Single words in the order spoken, with a new stretch wherever the speaker changes. */
export function turnsOf(pieces: readonly TimedText[]): Stretch[] {
  const turns: (Stretch & { words: Word[] })[] = [];
  for (const piece of pieces) {
    const words = timedWords(piece);
    if (words.length === 0) continue;
    const turn = turns.at(-1);
    if (turn && sameSpeaker(turn, piece)) for (const word of words) turn.words.push(word);
    else turns.push({ ...speakerOf(piece), words });
  }
  return turns;
}

/** Marks the last of the stretches as the end of a turn. */
export const endingTurn = (stretches: readonly Stretch[]): Stretch[] =>
  stretches.map((stretch, position) =>
    position === stretches.length - 1 ? { ...stretch, endsTurn: true } : stretch,
  );

/** For formats in which an entry may be either a word or a phrase. */
export function stretchesOf(pieces: readonly TimedText[]): Stretch[] {
  return isWordByWord(pieces) ? turnsOf(pieces) : pieces.map(phraseOf);
}

/** A list of words may hold the odd "New York", and a list of turns many a "Yeah". */
export function isWordByWord(pieces: readonly TimedText[]): boolean {
  const counts = pieces.map(({ text }) => wordsIn(text).length).filter(Boolean);
  const extraWords = counts.reduce((sum, count) => sum + count - 1, 0);
  return extraWords <= counts.length / 4;
}

/** Puts speakers who are listed one after the other into time order. Each one's words keep their own order. */
export function interleave(stretches: readonly Stretch[]): readonly Stretch[] {
  const latest = new Map<string, number>();
  const spurts = stretches.flatMap((stretch) =>
    splitAtPauses(stretch.words).map((words) => {
      const who = speakerKeyOf(stretch);
      const start = words.find((word) => word.start != null)?.start ?? stretch.start;
      const time = Math.max(start ?? -Infinity, latest.get(who) ?? -Infinity);
      latest.set(who, time);
      return { stretch, words, time };
    }),
  );
  if (latest.size < 2 || spurts.some(({ time }) => time === -Infinity)) return stretches;

  const runs: typeof spurts = [];
  for (const spurt of spurts.sort((a, b) => a.time - b.time)) {
    const run = runs.at(-1);
    if (run?.stretch === spurt.stretch) for (const word of spurt.words) run.words.push(word);
    else runs.push(spurt);
  }
  return runs.map(({ stretch, words }) =>
    words.length === stretch.words.length ? stretch : { ...speakerOf(stretch), words },
  );
}

/** Within one channel, the file's order is the order spoken, whatever the times say. */
export function interleaveChannels(stretches: readonly Stretch[]): readonly Stretch[] {
  return stretches.some(({ channel }) => channel !== stretches[0].channel)
    ? interleave(stretches)
    : stretches;
}

export const speakerKeyOf = ({ channel, speaker }: SpeakerChannel): string => `${channel} ${speaker}`;

function splitAtPauses(words: readonly Word[]): Word[][] {
  const spurts: Word[][] = [];
  words.forEach((word, i) => {
    const pause = (word.start ?? NaN) - (words[i - 1]?.end ?? NaN);
    if (i === 0 || pause >= TURN_PAUSE_SECONDS) spurts.push([word]);
    else spurts[spurts.length - 1].push(word);
  });
  return spurts;
}

/** Of several words under one label, only the first's start and the last's end are known. */
function timedWords({ text, start = null, end = null, anchor }: TimedText): AnchoredWord[] {
  const words = wordsIn(text);
  return words.map((word, i) => ({
    word,
    start: i === 0 ? start : null,
    end: i === words.length - 1 ? end : null,
    anchor,
  }));
}

/** A mark that stands off from its word, as in "vole ?", stays with it. An entry such as "(door closes)" is one sound. */
const wordsIn = (text: string): string[] =>
  text.match(/^\([^()\n]{1,60}\)$|\S+(?: [?!:;.,…»]+(?!\S))?/g) ?? [];

const sameSpeaker = (a: SpeakerChannel, b: SpeakerChannel): boolean =>
  (a.speaker ?? null) === (b.speaker ?? null) && a.channel === b.channel;

const speakerOf = ({ speaker, channel }: SpeakerChannel): SpeakerChannel => ({
  ...(speaker != null && { speaker }),
  ...(channel !== undefined && { channel }),
});
