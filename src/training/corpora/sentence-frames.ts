import type { Frames } from '../../core/audio/frames.js';
import { cropFrames, extentOf, isTimed } from '../../core/audio/intervals.js';
import type { Token } from '../../core/tokenise/token.js';

/** More than the model reads on either side of a word. */
const MARGIN_SECONDS = 0.8;

/** The part of a speaker's frames that one sentence needs, to spread into an example. */
export function framesAround(tokens: readonly Token[], frames?: Frames): { frames?: Frames } {
  const timed = tokens.filter(isTimed);
  return frames && timed.length > 0 ? { frames: cropFrames(frames, extentOf(timed, MARGIN_SECONDS)) } : {};
}
