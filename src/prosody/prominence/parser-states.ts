// The parser's frozen encoder, in the place that InferSent has in Talman et al.'s side experiments.
import type { Utterance } from '../../core/model/analysis.js';
import { ENCODER_BATCHES, mapInBatches } from '../../core/model/batches.js';
import type { Network } from '../../core/model/network.js';

export function withParserStates<Item extends Utterance>(
  utterances: readonly Item[],
  parser: Pick<Network, 'states'>,
): Promise<(Item & { parserStates: Float32Array })[]> {
  return mapInBatches(utterances, ENCODER_BATCHES, async (batch, length) => {
    const { dims, data } = await parser.states(batch, length);
    return batch.map((item, row) => ({
      ...item,
      parserStates: data.slice(row * length * dims[2], (row * length + item.tokens.length) * dims[2]),
    }));
  });
}
