// Batching by length, for inference.
import type { Utterance } from './analysis.js';
import { getRuntime } from '../tensor/runtime.js';

export interface BatchPolicy {
  /** Padding included. */
  readonly mostTokens: number;
  /** A batch ends rather than gain this much padding from its next utterance. */
  readonly mostPadding: number;
  paddedLength(length: number): number;
  /** What is padded and limited, if that is not the tokens. */
  sizeOf?(utterance: Utterance): number;
}

/** Small enough for the cache; a run's overhead costs about as much as the padding allowed. */
export const ENCODER_BATCHES: BatchPolicy = {
  mostTokens: 512,
  mostPadding: 12,
  // A matrix with one row takes another path through the runtime, which rounds differently.
  paddedLength: (length) => Math.max(2, length),
};

/** Sums over positions round differently at each padded length, so here that depends on the sentence alone. */
export const ATTENTION_BATCHES: BatchPolicy = {
  mostTokens: 4096,
  mostPadding: 0,
  // Each step of a search has a high fixed cost, so a few full batches beat many tight ones.
  paddedLength: (length) => (length <= 2 ? 2 : 2 ** Math.max(3, Math.ceil(Math.log2(length)))),
};

/** Runs `process` on batches of similar length, and gives its results in the original order. */
export async function mapInBatches<Item extends Utterance, Result>(
  utterances: readonly Item[],
  { mostTokens, mostPadding, paddedLength, sizeOf }: BatchPolicy,
  process: (batch: Item[], length: number) => Promise<readonly Result[]>,
): Promise<Result[]> {
  const sizes = utterances.map((utterance) => sizeOf?.(utterance) ?? utterance.tokens.length);
  const lengthAt = (index: number): number => sizes[index];
  const order = [...utterances.keys()].sort((a, b) => lengthAt(a) - lengthAt(b));
  const results = new Array<Result>(utterances.length);
  for (let first = 0, end = 1; first < order.length; first = end++) {
    // The runtime never yields, so pipes and sockets would stand still until the last batch.
    if (first > 0) await getRuntime().yieldToEventLoop();
    let length = paddedLength(lengthAt(order[first]));
    for (; end < order.length; end++) {
      const next = paddedLength(lengthAt(order[end]));
      if ((end - first + 1) * next > mostTokens || (end - first) * (next - length) > mostPadding) break;
      length = next;
    }
    const members = order.slice(first, end);
    const batch = members.map((index) => utterances[index]);
    if (sizeOf) length = paddedLength(Math.max(...batch.map(({ tokens }) => tokens.length)));
    const batchResults = await process(batch, length);
    members.forEach((index, row) => (results[index] = batchResults[row]));
  }
  return results;
}
