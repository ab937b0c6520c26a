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
import type { TraceOptions } from './analysis.js';
import { advance, attentionOf, hasWordsLeft, isOpen, noteAttention, readOut, type Search } from './beam.js';
import type { AttentionConfig, ModelConfig } from './config.js';
import type { Decoded, EncodedBatch } from './decoder.js';
import { EMPTY_DERIVATION, symbolsOf } from './derivation.js';
import { stateWidth } from './encoder.js';

/** A matrix with one row takes another path through the runtime, which rounds differently. */
const LEAST_ROWS = 2;

const SENTENCES = ['sentences', 'length'] as const;

/** One step for a batch of hypotheses. Each names its sentence, and the row of the last states that it continues. */
function defineStep(
  graph: Graph,
  remembered: Record<string, Tensor>,
  config: AttentionConfig,
  symbolCount: number,
): Record<string, Tensor> {
  const shared = mapValues(remembered, ({ shape }, name) => graph.input(name, shape)) as Memory;
  const own = (tensor: Tensor): Tensor => {
    const inner = tensor.shape.slice(1);
    const rows = reshape(tensor, ['sentences', productOf(inner)]);
    return reshape(gatherRows(rows, graph.input('owners', ['batch'], 'int32')), ['batch', ...inner]);
  };
  const memory = { ...shared, keys: own(shared.keys), values: own(shared.values), mask: own(shared.mask) };
  const states = stateWidths(config, widthOf(memory.values)).map((width, index) =>
    gatherRows(graph.input(`state${index}`, ['earlier', width]), graph.input('sources', ['batch'], 'int32')),
  );
  const input = stepInput(memory, ['batch'], config, symbolCount);
  const next = step(states, input, memory, config);
  const scores = logSoftmax(symbolLogits(next.outputs[0], input, config, symbolCount));
  return { scores, ...Object.fromEntries(next.states.map((state, index) => [`next${index}`, state])) };
}

/** A row for each unfinished hypothesis of each search. */
function stepFeeds(searches: readonly Search[], paddedLength: number): { feeds: Feeds; firstRows: number[] } {
  let rowCount = 0;
  const firstRows = searches.map(({ beam, constraints }) => {
    const first = rowCount;
    for (const hypothesis of beam) if (hasWordsLeft(hypothesis, constraints)) rowCount++;
    return first;
  });
  const size = Math.max(LEAST_ROWS, rowCount);
  const [ids, owners, sources] = [stepIds(size), integers(size), integers(size)];
  let slot = 0;
  for (const { beam, sentence, constraints } of searches)
    for (const hypothesis of beam) {
      if (!hasWordsLeft(hypothesis, constraints)) continue;
      const { derivation, source } = hypothesis;
      owners.data[slot] = sentence;
      sources.data[slot] = source;
      writeStepIds(ids, derivation, {
        slot: slot++,
        row: sentence,
        length: constraints.length,
        paddedLength,
      });
    }
  return { feeds: { ...ids, owners, sources }, firstRows };
}

export class AttentionDecoder {
  private constructor(
    private readonly programs: Record<'memory' | 'step', Program<string>>,
    private readonly config: AttentionConfig,
    private readonly symbols: readonly string[],
  ) {}

  static async create(
    { architecture: { encoder, chart }, labels }: ModelConfig,
    config: AttentionConfig,
    weights: Weights,
  ): Promise<AttentionDecoder> {
    const symbols = symbolsOf(labels);
    let remembered: Record<string, Tensor> = {};
    const memoryProgram = await compile(weights, (graph) => {
      const projected = remember(graph.input('states', [...SENTENCES, stateWidth(encoder)]), config);
      remembered = {
        ...projected,
        mask: graph.tensor(SENTENCES),
        ...(chart && { brackets: graph.tensor([...SENTENCES, 'length']) }),
      };
      return projected as Record<string, Tensor>;
    });
    const stepProgram = await compile(weights, (graph) =>
      defineStep(graph, remembered, config, symbols.length),
    );
    return new AttentionDecoder({ memory: memoryProgram, step: stepProgram }, config, symbols);
  }

  async decode(
    { states, mask, brackets, sentences }: EncodedBatch,
    beamWidth: number,
    { nbest, tracesAttention }: TraceOptions = {},
  ): Promise<Decoded[]> {
    const { config, symbols, programs } = this;
    const editedSymbol = symbols.indexOf(openSymbol(EDITED_LABEL));
    const searches = sentences.map(({ edited }, sentence): Search => ({
      sentence,
      wanted: nbest ?? 1,
      constraints: { length: edited.length, editedSymbol, edited: config.guided ? edited : undefined },
      beam: [{ derivation: EMPTY_DERIVATION, logProbability: 0, source: 0 }],
    }));
    const paddedLength = states.dims[1];
    const feeds: Feeds = { ...(await programs.memory.run({ states })), mask, brackets };
    const widths = stateWidths(config, feeds.values.dims[2]);
    widths.forEach((width, index) => (feeds[`state${index}`] = floats(1, Number(width) || paddedLength)));
    for (let open = searches; open.length > 0; open = open.filter(isOpen)) {
      const { feeds: rows, firstRows } = stepFeeds(open, paddedLength);
      const result = await programs.step.run(Object.assign(feeds, rows));
      widths.forEach((_, index) => (feeds[`state${index}`] = result[`next${index}`]));
      open.forEach((search, index) => {
        search.beam = advance(search, firstRows[index], result.scores, Math.max(beamWidth, search.wanted));
        if (tracesAttention) noteAttention(search, result.next0);
      });
    }
    return searches.map(({ beam, sentence }) => {
      const { leaves } = sentences[sentence];
      const alternatives = beam
        .slice(0, nbest ?? 0)
        .map((last) => ({ tree: readOut(last, symbols, leaves).tree, logProbability: last.logProbability }));
      return {
        ...readOut(beam[0], symbols, leaves),
        ...(nbest && { alternatives }),
        ...(tracesAttention && { attention: attentionOf(beam[0], symbols) }),
      };
    });
  }
}
