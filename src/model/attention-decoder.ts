// Runs the attention decoder a step at a time, for the beams of a batch of sentences.
import mapValues from 'lodash-es/mapValues.js';
import { logSoftmax } from '../tensor/arithmetic.js';
import type { Graph, Tensor } from '../tensor/graph.js';
import { compile, type Program } from '../tensor/program.js';
import { gatherRows, productOf, reshape, widthOf } from '../tensor/shaping.js';
import { floats, integers, type Feeds, type Weights } from '../tensor/values.js';
import { openSymbol } from '../tree/linearise.js';
import { EDITED_LABEL } from '../tree/tree.js';
import {
  remember,
  stateWidths,
  step,
  stepIds,
  stepInput,
  symbolLogits,
  writeStepIds,
  type Memory,
} from './attention.js';
import { advance, isOpen, readOut, type Search } from './beam.js';
import type { Architecture, AttentionConfig, ModelConfig } from './config.js';
import type { Decoded, EncodedBatch } from './decoder.js';
import { EMPTY_DERIVATION, isComplete, symbolsOf } from './derivation.js';
import { stateWidth, TOKENS } from './encoder.js';

const LEAST_OPEN_SHARE = 0.7;

/** The memory, with each sentence's row repeated for every hypothesis of its beam. */
function defineMemory(
  graph: Graph,
  { encoder, chart }: Architecture,
  config: AttentionConfig,
): Record<string, Tensor> {
  const rows = graph.input('rows', ['hypotheses'], 'int32');
  const states = graph.input('states', [...TOKENS, stateWidth(encoder)]);
  const memory = {
    ...remember(states, config),
    mask: graph.input('sentenceMask', TOKENS),
    ...(chart && { brackets: graph.input('sentenceBrackets', [...TOKENS, 'length']) }),
  };
  const repeated = (tensor: Tensor): Tensor => {
    const inner = tensor.shape.slice(1);
    return reshape(gatherRows(reshape(tensor, ['batch', productOf(inner)]), rows), ['hypotheses', ...inner]);
  };
  return mapValues(memory as Record<string, Tensor>, repeated);
}

export class AttentionDecoder {
  private constructor(
    private readonly programs: Record<'memory' | 'step', Program<string>>,
    private readonly config: AttentionConfig,
    private readonly symbols: readonly string[],
  ) {}

  static async create(
    { architecture, labels }: ModelConfig,
    config: AttentionConfig,
    weights: Weights,
  ): Promise<AttentionDecoder> {
    const symbols = symbolsOf(labels);
    let shapes: Record<string, Tensor> = {};
    const memoryProgram = await compile(
      weights,
      (graph) => (shapes = defineMemory(graph, architecture, config)),
    );
    const stepProgram = await compile(weights, (graph) => {
      const memory = mapValues(shapes, ({ shape }, name) =>
        graph.input(name, shape.with(0, 'batch')),
      ) as Memory;
      const sources = graph.input('sources', ['batch'], 'int32');
      const states = stateWidths(config, widthOf(memory.values)).map((width, index) =>
        gatherRows(graph.input(`state${index}`, ['earlier', width]), sources),
      );
      const input = stepInput(memory, ['batch'], config, symbols.length);
      const next = step(states, input, memory, config);
      const scores = logSoftmax(symbolLogits(next.outputs[0], input, config, symbols.length));
      return { scores, ...Object.fromEntries(next.states.map((state, index) => [`next${index}`, state])) };
    });
    return new AttentionDecoder({ memory: memoryProgram, step: stepProgram }, config, symbols);
  }

  async decode(batch: EncodedBatch, beamWidth: number): Promise<Decoded[]> {
    const { config, symbols } = this;
    const editedSymbol = symbols.indexOf(openSymbol(EDITED_LABEL));
    const searches = batch.sentences.map(({ edited }, sentence): Search => ({
      sentence,
      constraints: { length: edited.length, editedSymbol, edited: config.guided ? edited : undefined },
      beam: [{ derivation: EMPTY_DERIVATION, logProbability: 0, source: 0 }],
    }));
    let states: Feeds | undefined;
    for (let open = searches; open.length > 0; open = open.filter(isOpen))
      states = await this.searchOn(open, batch, beamWidth, states);
    return searches.map(({ beam: [best], sentence }) =>
      readOut(best, symbols, batch.sentences[sentence].leaves),
    );
  }

  /** Takes steps until so many searches have ended that the rest are quicker in a batch of their own. Gives the last states. */
  private async searchOn(
    searches: readonly Search[],
    batch: EncodedBatch,
    beamWidth: number,
    lastStates?: Feeds,
  ): Promise<Feeds> {
    const [rowCount, paddedLength] = [searches.length * beamWidth, batch.states.dims[1]];
    const rows = integers(rowCount);
    searches.forEach(({ sentence }, index) =>
      rows.data.fill(sentence, index * beamWidth, (index + 1) * beamWidth),
    );
    const memory = await this.programs.memory.run({
      states: batch.states,
      sentenceMask: batch.mask,
      sentenceBrackets: batch.brackets,
      rows,
    });
    const widths = stateWidths(this.config, memory.values.dims[2]).map((width) =>
      typeof width === 'number' ? width : paddedLength,
    );
    const states =
      lastStates ?? Object.fromEntries(widths.map((width, index) => [`state${index}`, floats(1, width)]));
    const [ids, sources] = [stepIds(rowCount), integers(rowCount)];
    const feeds = { ...memory, ...ids, sources };
    while (searches.filter(isOpen).length > LEAST_OPEN_SHARE * searches.length) {
      sources.data.fill(0);
      searches.forEach((search, index) => {
        if (!isOpen(search)) return;
        search.beam.forEach(({ derivation, source }, rank) => {
          const row = index * beamWidth + rank;
          if (isComplete(derivation)) return;
          sources.data[row] = source;
          writeStepIds(ids, derivation, { slot: row, row, length: search.constraints.length, paddedLength });
        });
      });
      const result = await this.programs.step.run(Object.assign(feeds, states));
      widths.forEach((_, index) => (states[`state${index}`] = result[`next${index}`]));
      searches.forEach((search, index) => {
        if (isOpen(search))
          search.beam = advance(
            search.beam,
            index * beamWidth,
            result.scores.data,
            this.symbols.length,
            search.constraints,
            beamWidth,
          );
      });
    }
    return states;
  }
}
