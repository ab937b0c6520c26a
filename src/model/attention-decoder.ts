// Beam search over the attention decoder's symbols. A beam of 1 is greedy search.
import mapValues from 'lodash-es/mapValues.js';
import { logSoftmax } from '../tensor/arithmetic.js';
import type { Graph, Tensor } from '../tensor/graph.js';
import { compile, type Program } from '../tensor/program.js';
import { gatherRows, productOf, reshape, widthOf } from '../tensor/shaping.js';
import { floats, integers, type Feeds, type Weights } from '../tensor/values.js';
import { delinearise, openSymbol } from '../tree/linearise.js';
import { EDITED_LABEL, type Leaf } from '../tree/tree.js';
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
import type { Architecture, AttentionConfig, ModelConfig } from './config.js';
import type { Decoded, EncodedBatch } from './decoder.js';
import {
  allows,
  CLOSE,
  EMPTY_DERIVATION,
  extend,
  isComplete,
  symbolsOf,
  WORD,
  type Constraints,
  type Derivation,
} from './derivation.js';
import { stateWidth, TOKENS } from './encoder.js';

interface Hypothesis {
  readonly derivation: Derivation;
  readonly logProbability: number;
  readonly before?: Hypothesis;
  /** The row of the last step's states that it continues. */
  readonly source: number;
}

function advance(
  beam: readonly Hypothesis[],
  firstRow: number,
  scores: Float32Array,
  symbolCount: number,
  constraints: Constraints,
  width: number,
): Hypothesis[] {
  const best: Hypothesis[] = [];
  const isGoodEnough = (logProbability: number): boolean =>
    best.length < width || logProbability > best[width - 1].logProbability;
  const keep = (hypothesis: Hypothesis): void => {
    best.splice(
      best.findLastIndex((kept) => kept.logProbability >= hypothesis.logProbability) + 1,
      0,
      hypothesis,
    );
    if (best.length > width) best.pop();
  };
  beam.forEach((before, rank) => {
    if (isComplete(before.derivation)) return keep(before);
    const source = firstRow + rank;
    for (let symbol = 0; symbol < symbolCount; symbol++) {
      const logProbability = before.logProbability + scores[source * symbolCount + symbol];
      if (!isGoodEnough(logProbability) || !allows(before.derivation, symbol, constraints)) continue;
      keep({
        derivation: extend(before.derivation, symbol, constraints.editedSymbol),
        logProbability,
        before,
        source,
      });
    }
  });
  return best;
}

/** A bracket's probability is that of its opening symbol times that of its closing one. */
function readOut(last: Hypothesis, symbols: readonly string[], leaves: readonly Leaf[]): Decoded {
  const steps: { symbol: number; probability: number }[] = [];
  for (let hypothesis = last; hypothesis.before; hypothesis = hypothesis.before) {
    steps.push({
      symbol: hypothesis.derivation.symbol,
      probability: Math.exp(hypothesis.logProbability - hypothesis.before.logProbability),
    });
  }
  const bracketProbabilities: number[] = [];
  const open: number[] = [];
  for (const { symbol, probability } of steps.reverse()) {
    if (symbol === CLOSE) bracketProbabilities[open.pop() as number] *= probability;
    else if (symbol !== WORD) open.push(bracketProbabilities.push(probability) - 1);
  }
  return {
    tree: delinearise(
      steps.map(({ symbol }) => symbols[symbol]),
      leaves,
    ),
    bracketProbabilities,
  };
}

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
        gatherRows(graph.input(`state${index}`, ['batch', width]), sources),
      );
      const input = stepInput(memory, ['batch'], config, symbols.length);
      const next = step(states, input, memory, config);
      const scores = logSoftmax(symbolLogits(next.outputs[0], input, config, symbols.length));
      return { scores, ...Object.fromEntries(next.states.map((state, index) => [`next${index}`, state])) };
    });
    return new AttentionDecoder({ memory: memoryProgram, step: stepProgram }, config, symbols);
  }

  async decode({ states, mask, brackets, sentences }: EncodedBatch, beamWidth: number): Promise<Decoded[]> {
    const { config, symbols, programs } = this;
    const [rowCount, paddedLength] = [sentences.length * beamWidth, states.dims[1]];
    const rows = {
      dims: [rowCount],
      data: Int32Array.from({ length: rowCount }, (_, row) => Math.floor(row / beamWidth)),
    };
    const memory = await programs.memory.run({
      states,
      sentenceMask: mask,
      sentenceBrackets: brackets,
      rows,
    });
    const [ids, sources] = [stepIds(rowCount), integers(rowCount)];
    const feeds: Feeds = { ...memory, ...ids, sources };
    const widths = stateWidths(config, memory.values.dims[2]);
    widths.forEach(
      (width, index) =>
        (feeds[`state${index}`] = floats(rowCount, typeof width === 'number' ? width : paddedLength)),
    );

    const editedSymbol = symbols.indexOf(openSymbol(EDITED_LABEL));
    const constraints = sentences.map(({ edited }) => ({
      length: edited.length,
      editedSymbol,
      edited: config.guided ? edited : undefined,
    }));
    let beams: (readonly Hypothesis[])[] = sentences.map(() => [
      { derivation: EMPTY_DERIVATION, logProbability: 0, source: 0 },
    ]);
    // Scores only fall, so nothing overtakes a complete hypothesis at the head of its beam.
    const isFinished = (beam: readonly Hypothesis[]): boolean => isComplete(beam[0].derivation);
    while (!beams.every(isFinished)) {
      beams.forEach((beam, sentence) =>
        beam.forEach(({ derivation, source }, rank) => {
          const row = sentence * beamWidth + rank;
          sources.data[row] = source;
          writeStepIds(ids, derivation, {
            slot: row,
            row,
            length: constraints[sentence].length,
            paddedLength,
          });
        }),
      );
      const result = await programs.step.run(feeds);
      widths.forEach((_, index) => (feeds[`state${index}`] = result[`next${index}`]));
      beams = beams.map((beam, sentence) =>
        isFinished(beam)
          ? beam
          : advance(
              beam,
              sentence * beamWidth,
              result.scores.data,
              symbols.length,
              constraints[sentence],
              beamWidth,
            ),
      );
    }
    return beams.map(([best], sentence) => readOut(best, symbols, sentences[sentence].leaves));
  }
}
