// Chooses brackets with CKY, then labels the chosen ones.
import { softmax } from '../tensor/arithmetic.js';
import type { Graph, Tensor } from '../tensor/graph.js';
import { compile, type Program } from '../tensor/program.js';
import type { RuntimeOptions } from '../tensor/runtime.js';
import { integers, type Values, type Weights } from '../tensor/values.js';
import { labelsOfChain } from '../tree/chains.js';
import { EDITED_LABEL, treeFromBrackets, type Bracket, type Span } from '../tree/tree.js';
import { cky, type ChosenSpan } from './cky.js';
import type { ChartConfig, ModelConfig } from './config.js';
import type { Decoded, EncodedBatch } from './decoder.js';
import { stateWidth, TOKENS } from './encoder.js';
import { chainLogits, labelsFromBytes } from './heads.js';

/** A span gains by how far its probability passes this. So the tree has the most right brackets less wrong ones that can be expected. */
const BRACKET_THRESHOLD = 0.5;

/** The probability of each span of one sentence in the batch. */
export function bracketReader(
  { brackets: { dims, data } }: EncodedBatch,
  row: number,
): (start: number, end: number) => number {
  const length = dims[1];
  return (start, end) => data[(row * length + start) * length + end - 1];
}

export class ChartDecoder {
  private readonly chains: readonly (readonly string[])[];
  private readonly allowed: Record<ChosenSpan['kind'], readonly number[]>;

  private constructor(
    private readonly program: Program<'chains'>,
    chains: readonly string[],
  ) {
    this.chains = chains.map(labelsOfChain);
    const all = [...chains.keys()];
    const hasEdited = (chain: number): boolean => this.chains[chain].includes(EDITED_LABEL);
    this.allowed = {
      inside: all,
      edited: all.filter(hasEdited),
      plain: all.filter((chain) => !hasEdited(chain)),
    };
  }

  static async create(
    { architecture, chains }: ModelConfig,
    chart: ChartConfig,
    weights: Weights,
    runtime?: RuntimeOptions['runtime'],
  ): Promise<ChartDecoder> {
    const define = (graph: Graph): Record<'chains', Tensor> => {
      const type = labelsFromBytes(weights) ? 'uint8' : 'float32';
      const states = graph.input('states', [...TOKENS, stateWidth(architecture.encoder)], type);
      return { chains: softmax(chainLogits(states, chart, chains.length)) };
    };
    const program = await compile(weights, define, { startsQuickly: true, runtime });
    return new ChartDecoder(program, chains);
  }

  /** [spans, chains]: each chain's probability, for each sentence's spans in turn. */
  async chainProbabilities(
    { states }: EncodedBatch,
    spans: readonly (readonly Span[])[],
  ): Promise<Values<Float32Array>> {
    const count = spans.reduce((total, { length }) => total + length, 0);
    const [spanFirsts, spanLasts] = [integers(count), integers(count)];
    let index = 0;
    spans.forEach((sentence, row) => {
      for (const { start, end } of sentence) {
        spanFirsts.data[index] = row * states.dims[1] + start;
        spanLasts.data[index++] = row * states.dims[1] + end - 1;
      }
    });
    return (await this.program.run({ states, spanFirsts, spanLasts })).chains;
  }

  async decode(batch: EncodedBatch): Promise<Decoded[]> {
    const readers = batch.sentences.map((_, row) => bracketReader(batch, row));
    const spans = batch.sentences.map(({ edited }, row) =>
      cky({ edited, gain: (start, end) => readers[row](start, end) - BRACKET_THRESHOLD }),
    );
    const { data } = await this.chainProbabilities(batch, spans);
    let offset = 0;
    return batch.sentences.map(({ leaves }, row) => {
      const brackets: Bracket[] = [];
      const bracketProbabilities: number[] = [];
      for (const { start, end, kind } of spans[row]) {
        let best = this.allowed[kind][0];
        for (const chain of this.allowed[kind]) if (data[offset + chain] > data[offset + best]) best = chain;
        for (const label of this.chains[best]) {
          brackets.push({ label, start, end });
          bracketProbabilities.push(readers[row](start, end) * data[offset + best]);
        }
        offset += this.chains.length;
      }
      return { tree: treeFromBrackets(leaves, brackets), bracketProbabilities };
    });
  }
}
