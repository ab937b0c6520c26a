export const FRAME_SECONDS = 0.01;

/** The values of a frame, in order. Each is normalised per speaker and lies roughly within ±3. */
export const FRAME_VALUES = [
  'voicing',
  'logF0',
  'logF0Change',
  'logEnergy',
  'lowShare',
  'highShare',
] as const;

/** One speaker's frames. Frame `i` is centred on `startSeconds + i * FRAME_SECONDS`. */
export interface Frames {
  readonly startSeconds: number;
  /** Frame after frame, `FRAME_VALUES.length` numbers each. */
  readonly values: Float32Array;
}
