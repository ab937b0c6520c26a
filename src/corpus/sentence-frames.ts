// The part of a speaker's frames that each sentence keeps.
import type { Frames } from '../audio/frames.js';
import { cropFrames, isTimed } from '../audio/intervals.js';
import type { Token } from '../transcript/token.js';
import type { Example } from './example.js';

/** The model's window of frames reaches this far from a word. */
const MARGIN_SECONDS = 0.5;

/** Nothing if there are no frames, or no token has times. */
export function framesAround(tokens: readonly Token[], frames: Frames | undefined): Pick<Example, 'frames'> {
  const timed = tokens.filter(isTimed);
  if (!frames || timed.length === 0) return {};
  const start = Math.min(...timed.map(({ start }) => start)) - MARGIN_SECONDS;
  const end = Math.max(...timed.map(({ end }) => end)) + MARGIN_SECONDS;
  return { frames: cropFrames(frames, { start, end }) };
}
