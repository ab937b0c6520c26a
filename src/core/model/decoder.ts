import type { Values } from '../tensor/values.js';
import type { Leaf, Phrase } from '../tree/tree.js';
import type { Traces } from './analysis.js';

/** A batch of sentences after the encoder and the word-level heads. */
export interface EncodedBatch {
  /** [sentences, length, width], in the form that the decoder reads. */
  readonly states: Values;
  readonly mask: Values<Float32Array>;
  /** [sentences, first token, last token]: the probability of a bracket. */
  readonly brackets: Values<Float32Array>;
  readonly sentences: readonly { readonly leaves: readonly Leaf[]; readonly edited: readonly boolean[] }[];
}

export interface Decoded extends Traces {
  readonly tree: Phrase;
  readonly bracketProbabilities: readonly number[];
}

/** The position of the largest of `count` values from `offset` on. */
export function argmax(values: Float32Array, offset: number, count: number): number {
  let best = 0;
  for (let index = 1; index < count; index++)
    if (values[offset + index] > values[offset + best]) best = index;
  return best;
}
