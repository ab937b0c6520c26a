import type { Sound } from '../measures.js';
import type { MaybeTimed } from '../../../core/time.js';

/** A word or a mora. Whether a phrase ends with it is null where the corpus does not say, or says so trivially. */
export interface MarkedUnit extends MaybeTimed {
  readonly boundary: boolean | null;
}

/** One speaker's speech in one recording. */
export interface MarkedSide {
  readonly split: string | undefined;
  readonly units: readonly MarkedUnit[];
  readonly sound?: Sound;
}

export type SideReader = (folder: string) => AsyncIterable<MarkedSide>;
