// Times and frames for a corpus's unrecorded sentences, taken from its recorded ones. A model soon knows a few
// recordings' words by heart, and then learns nothing more from how they were said.
import { FRAME_SECONDS, FRAME_VALUES, type Frames } from '../../core/audio/frames.js';
import { frameAt, isTimed } from '../../core/audio/intervals.js';
import type { Random } from '../../core/tensor/random.js';
import type { Token } from '../../core/tokenise/token.js';
import type { Example } from '../corpora/example.js';
import { framesAround } from '../corpora/sentence-frames.js';
import { oneOf } from './choices.js';

/** A recording is followed while this many tokens have the same marks, so that no seam lies just before a mark. */
const MATCHED_TOKENS = 3;
/** A word lends its own prosody if it was heard this often before the same marks. */
const LEAST_LENDERS = 8;
const WIDTH = FRAME_VALUES.length;

interface Lender {
  readonly marks: string;
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly pause: number;
  /** Its duration against the word's usual one. */
  readonly stretch: number;
  readonly frames?: Frames;
  next?: Lender;
}

/** Gives one speaker's sentences, in order, with times on one clock. */
export type ProsodyLender = (side: readonly Example[], withFrames: boolean, random: Random) => Example[];

function marksFrom(tokens: readonly Token[], position: number): string {
  return tokens
    .slice(position, position + MATCHED_TOKENS)
    .map(({ punctuation }) => punctuation || '_')
    .join('');
}

function lendersIn(side: readonly Example[], usualSeconds: (word: string) => number): Lender[] {
  const tokens = side.flatMap((example) => example.tokens);
  const frames = side.flatMap((example) => example.tokens.map(() => example.frames));
  const lenders = tokens.map((token, position): Lender | undefined => {
    const nextStart = tokens[position + 1]?.start ?? null;
    if (!isTimed(token) || nextStart === null) return undefined;
    const { text, start, end } = token;
    const [stretch, pause] = [(end - start) / usualSeconds(text), nextStart - end];
    return { marks: marksFrom(tokens, position), text, start, end, pause, stretch, frames: frames[position] };
  });
  lenders.forEach((lender, position) => lender && (lender.next = lenders[position + 1]));
  return lenders.filter((lender) => lender !== undefined);
}

/** Copies the lender's frames, stretched to the borrower's word, and those of the pause after it. */
function lendFrames({ frames, ...from }: Lender, start: number, end: number, to: Float32Array): void {
  if (!frames) return;
  for (let frame = frameAt(start); frame < frameAt(end + from.pause); frame++) {
    const now = frame * FRAME_SECONDS;
    const then =
      now < end
        ? from.start + ((now - start) * (from.end - from.start)) / (end - start)
        : from.end + now - end;
    const source = frameAt(then - frames.startSeconds) * WIDTH;
    to.set(frames.values.subarray(source, source + WIDTH), frame * WIDTH);
  }
}

/** Undefined if no side has times. */
export function prosodyLender(
  sides: readonly (readonly Example[])[],
  usualSeconds: (word: string) => number,
): ProsodyLender | undefined {
  const heard = sides.flatMap((side) => lendersIn(side, usualSeconds));
  if (heard.length === 0) return undefined;
  const [byWord, byMarks, byMark] = [
    ({ marks, text }: Lender): string => `${marks} ${text}`,
    ({ marks }: Lender): string => marks,
    ({ marks }: Lender): string => marks[0],
  ].map((keyOf) => Map.groupBy(heard, keyOf));

  return (side, withFrames, random) => {
    const tokens = side.flatMap((example) => example.tokens);
    let [clock, lender]: [number, Lender | undefined] = [0, undefined];
    const loans = tokens.map(({ text }, position) => {
      const marks = marksFrom(tokens, position);
      const alike = [byWord.get(`${marks} ${text}`), byMarks.get(marks), byMark.get(marks[0])];
      const follows = withFrames && lender?.next?.marks === marks;
      lender =
        (follows && lender?.next) ||
        oneOf(alike.find((some = []) => some.length >= LEAST_LENDERS) ?? heard, random);
      const [start, end] = [clock, clock + lender.stretch * usualSeconds(text)];
      clock = Math.max(start, end + lender.pause);
      return { lender, start, end };
    });
    const values = new Float32Array(withFrames ? (frameAt(clock) + 1) * WIDTH : 0);
    if (withFrames) for (const { lender, start, end } of loans) lendFrames(lender, start, end, values);
    let next = 0;
    return side.map((example) => {
      const timed = example.tokens.map((token) => ({
        ...token,
        start: loans[next].start,
        end: loans[next++].end,
      }));
      return {
        ...example,
        tokens: timed,
        ...(withFrames && framesAround(timed, { startSeconds: 0, values })),
      };
    });
  };
}
