import { InputError } from '../input-error.js';

export interface PitchOptions {
  /** The lowest pitch to look for, in hertz. By default it is found from each speaker's voice. */
  readonly pitchFloor?: number;
  /** Likewise the highest. */
  readonly pitchCeiling?: number;
}

export const PITCH_LIMITS = { floorHz: 20, ceilingHz: 1600 };

export function checkPitchOptions({ pitchFloor, pitchCeiling }: PitchOptions): void {
  for (const hz of [pitchFloor, pitchCeiling])
    if (hz !== undefined && !(hz >= PITCH_LIMITS.floorHz && hz <= PITCH_LIMITS.ceilingHz))
      throw new InputError(
        `the pitch floor and ceiling must be numbers from ${PITCH_LIMITS.floorHz} to ${PITCH_LIMITS.ceilingHz} Hz`,
      );
  if ((pitchFloor ?? 0) >= (pitchCeiling ?? Infinity))
    throw new InputError('the pitch floor must be below the pitch ceiling');
}
