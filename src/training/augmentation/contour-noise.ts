// Varies the F0 and energy contours. With a few hours of audio, the CNN would otherwise learn each one by heart.
import { FRAME_VALUES } from '../../core/audio/frames.js';
import { CONTOUR_CHANNELS, CONTOUR_FRAMES } from '../../core/model/features/contour.js';
import type { Random } from '../../core/tensor/random.js';

const HIDDEN_SHARE = 0.2;
const MOST_SHIFT_FRAMES = 4;
/** These three are in the units of the normalised frames, and each is the width of a uniform draw. */
const [GAIN_SPREAD, OFFSET_SPREAD, NOISE_SPREAD] = [0.6, 0.6, 0.5];

/** Changes a batch's contours in place. The channels that flag the token's own frames stay as they are. */
export function addContourNoise(contours: Float32Array, random: Random): void {
  const centred = (spread: number): number => (random() - 0.5) * spread;
  for (let token = 0; token < contours.length; token += CONTOUR_CHANNELS * CONTOUR_FRAMES) {
    const shift = Math.round(centred(2 * MOST_SHIFT_FRAMES));
    for (let channel = 0; channel < FRAME_VALUES.length; channel++) {
      const frames = contours.subarray(token + channel * CONTOUR_FRAMES).subarray(0, CONTOUR_FRAMES);
      const gain = random() < HIDDEN_SHARE ? 0 : 1 + centred(GAIN_SPREAD);
      const offset = centred(OFFSET_SPREAD);
      frames.copyWithin(Math.max(0, shift), Math.max(0, -shift));
      for (let frame = 0; frame < CONTOUR_FRAMES; frame++)
        frames[frame] = gain * frames[frame] + offset + centred(NOISE_SPREAD);
    }
  }
}
