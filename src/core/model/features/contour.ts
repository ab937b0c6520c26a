// The second of F0 and energy frames around a token, as the CNN reads it.
import { FRAME_SECONDS, FRAME_VALUES, type Frames } from '../../audio/frames.js';
import type { Token } from '../../tokenise/token.js';

export const CONTOUR_FRAMES = 100;

/** Max-pooling forgets position, so two more channels flag the frames before the token and after it. */
export const CONTOUR_CHANNELS = FRAME_VALUES.length + 2;

/** Writes channel after channel from `out[at]` on, and says whether the frames reach this token at all. */
export function writeContour({ start, end }: Token, frames: Frames, out: Float32Array, at: number): boolean {
  if (start === null || end === null) return false;
  const frameCount = frames.values.length / FRAME_VALUES.length;
  const [first, last] = [start, end].map((seconds) =>
    Math.round((seconds - frames.startSeconds) / FRAME_SECONDS),
  );
  const middle = (first + last) >> 1;
  if (middle < 0 || middle >= frameCount) return false;
  for (let offset = 0; offset < CONTOUR_FRAMES; offset++) {
    const frame = middle - CONTOUR_FRAMES / 2 + offset;
    if (frame < first) out[at + (CONTOUR_CHANNELS - 2) * CONTOUR_FRAMES + offset] = 1;
    if (frame >= last) out[at + (CONTOUR_CHANNELS - 1) * CONTOUR_FRAMES + offset] = 1;
    if (frame < 0 || frame >= frameCount) continue;
    for (let channel = 0; channel < FRAME_VALUES.length; channel++) {
      out[at + channel * CONTOUR_FRAMES + offset] = frames.values[frame * FRAME_VALUES.length + channel];
    }
  }
  return true;
}
