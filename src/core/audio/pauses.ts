// Some recognisers end each word where the next one starts. The signal shows where the pauses were.
import round from 'lodash-es/round.js';
import { FRAME_SECONDS } from './frames.js';
import { frameAt, isTimed } from './intervals.js';
import type { Word } from '../documents/transcript.js';
import type { Span } from '../tree/tree.js';

const TOUCHING_SECONDS = 0.011;
const SWALLOWED_SHARE = 0.9;
/** Longer than the closure of a stop. */
const MIN_PAUSE_FRAMES = 12;
/** Shorter sounds in a pause are clicks. */
const MIN_SOUND_FRAMES = 3;
/** Left to the word, for the quiet start or end of a consonant. */
const EDGE_FRAMES = 1;

const touch = (word?: Word, next?: Word): boolean =>
  Math.abs((next?.start ?? NaN) - (word?.end ?? NaN)) < TOUCHING_SECONDS;

/** Whether nearly every word ends where the next of its stretch starts. */
export function swallowsPauses(stretches: readonly (readonly Word[])[]): boolean {
  const joins = stretches.flatMap((words) =>
    words.filter(isTimed).flatMap((word, index, timed) => (index ? [touch(timed[index - 1], word)] : [])),
  );
  return joins.length > 0 && joins.filter(Boolean).length >= SWALLOWED_SHARE * joins.length;
}

/** The runs of sound in a span of frames that pauses separate. */
function soundsIn(sounding: Uint8Array, { start, end }: Span): Span[] {
  const sounds: { start: number; end: number }[] = [];
  for (let frame = start; frame < end; frame++) {
    if (!sounding[frame]) continue;
    const first = frame;
    while (frame < end && sounding[frame]) frame++;
    const last = sounds.at(-1);
    const continues = (first === start && sounding[first - 1]) || (frame === end && sounding[frame]);
    if (frame - first < MIN_SOUND_FRAMES && !continues) continue;
    if (last && first - last.end < MIN_PAUSE_FRAMES) last.end = frame;
    else sounds.push({ start: first, end: frame });
  }
  return sounds;
}

/** Whether the silence at this frame lasts long enough to be a pause, clicks aside. */
function isInPause(sounding: Uint8Array, frame: number): boolean {
  const near = { start: Math.max(0, frame - MIN_PAUSE_FRAMES), end: frame + MIN_PAUSE_FRAMES + 1 };
  return !soundsIn(sounding, near).some(({ start, end }) => start <= frame && frame < end);
}

/**
 * One speaker's words, each narrowed to its longest run of sound. A run that a pause cuts off from it
 * goes to the neighbour that it touches. A word in which nothing sounds keeps its times.
 */
export function recoverPauses(words: readonly Word[], sounding: Uint8Array): Word[] {
  const times = words.map(({ start, end }) => ({ start, end }));
  const toSeconds = (frame: number): number => round(frame * FRAME_SECONDS, 3);
  const gifts: (() => void)[] = [];
  words.forEach((word, index) => {
    if (!isTimed(word) || frameAt(word.end) > sounding.length) return;
    const span = { start: frameAt(word.start), end: frameAt(word.end) };
    const sounds = soundsIn(sounding, span);
    if (sounds.length === 0) return;
    // What runs on from a neighbour is likelier to be the neighbour's, the more so from the word before.
    const claim = ({ start, end }: Span): number =>
      (end - start) * (start === span.start && sounding[start - 1] && sounding[start] ? 0.5 : 1);
    const own = sounds.reduce((best, sound) => (claim(sound) >= claim(best) ? sound : best));
    const [first, last] = [sounds[0], sounds[sounds.length - 1]];
    if (own.start > span.start && isInPause(sounding, own.start - 1))
      times[index].start = Math.max(word.start, toSeconds(own.start - EDGE_FRAMES));
    if (own.end < span.end && isInPause(sounding, own.end))
      times[index].end = Math.min(word.end, toSeconds(own.end + EDGE_FRAMES));
    if (first !== own && first.start === span.start && touch(words[index - 1], word))
      gifts.push(() => {
        if (times[index - 1].end === words[index - 1].end) times[index - 1].end = toSeconds(first.end);
      });
    if (last !== own && last.end === span.end && touch(word, words[index + 1]))
      gifts.push(() => {
        if (times[index + 1].start === words[index + 1].start) times[index + 1].start = toSeconds(last.start);
      });
  });
  for (const give of gifts) give();
  return words.map((word, index) => (isTimed(word) ? { ...word, ...times[index] } : word));
}
