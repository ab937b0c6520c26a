import type { Token } from '../../tokenise/token.js';

/** What is known of a spelling, wherever it stands. */
export interface WordType {
  /** Its row in the vocabulary. */
  readonly id: number;
  readonly usualSeconds: number;
  /** Rows of the spelling table. */
  readonly affixes: readonly number[];
  readonly hash: number;
  /** Without the hyphen that marks a fragment. */
  readonly stem: string;
  readonly isFragment: boolean;
  readonly hasDigit: boolean;
}

export interface FeatureContext {
  readonly tokens: readonly Token[];
  readonly types: readonly WordType[];
  readonly continues?: boolean;
}

/** Cues stay within ± this. */
export const CUE_BOUND = 2;

/** A few numbers about each token. One-hot numbers act as an embedding, once the encoder projects them. */
export interface TokenFeature {
  readonly width: number;
  /** Writes the first token's numbers from `out[at]` on, and each next one's `stride` further. All are 0 beforehand. */
  write(context: FeatureContext, out: Float32Array, at: number, stride: number): void;
}

/** The index of the first upper limit that `value` does not pass. */
export function binOf(value: number, limits: readonly number[]): number {
  let bin = 0;
  while (bin < limits.length && value > limits[bin]) bin++;
  return bin;
}
