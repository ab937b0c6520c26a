// A trained model at work. Each graph is built when it is first needed.
import { InputError } from '../input-error.js';
import { sigmoid } from '../tensor/arithmetic.js';
import type { Tensor } from '../tensor/graph.js';
import { asBytes } from '../tensor/layers.js';
import { compile } from '../tensor/program.js';
import type { RuntimeOptions } from '../tensor/runtime.js';
import { concat, transpose } from '../tensor/shaping.js';
import type { Values, Weights } from '../tensor/values.js';
import { editedLeaves, type Leaf } from '../tree/tree.js';
import {
  DEFAULT_BEAM_WIDTH,
  MAX_SENTENCE_TOKENS,
  type Analysis,
  type AnalysisOptions,
  type SpeechModel,
  type TokenProbabilities,
  type Utterance,
  type WindowScores,
} from './analysis.js';
import { AttentionDecoder } from './attention-decoder.js';
import { ATTENTION_BATCHES, type BatchPolicy, ENCODER_BATCHES, mapInBatches } from './batches.js';
import { ChartDecoder } from './chart-decoder.js';
import type { ModelConfig } from './config.js';
import { argmax, type Decoded, type EncodedBatch } from './decoder.js';
import { contourName, encode, STATE_BOUND } from './encoder.js';
import {
  bracketLogits,
  editingTermLogits,
  labelsFromBytes,
  sentenceEndLogits,
  WORD_LABELS,
  wordLogits,
  writingLogits,
} from './heads.js';
import { UNKNOWN_WORD } from './features/vocabulary.js';
import { decideRepairs } from './whole-repairs.js';
import { Inputs, type EncoderName } from './inputs.js';
import { type SavedModel, withWeightsFrom } from './model-file.js';

export interface LabelledBatch extends EncodedBatch {
  readonly sentences: readonly (EncodedBatch['sentences'][number] &
    Pick<Analysis, 'editingTerms' | 'probabilities' | 'questionProbability' | 'writing'>)[];
}

interface EncoderCall {
  readonly batch: readonly Utterance[];
  readonly length: number;
  readonly variant?: string;
  readonly writes?: boolean;
}

function readLabels(
  { dims, data }: Values<Float32Array>,
  row: number,
  length: number,
): Pick<Analysis, 'probabilities' | 'questionProbability'> {
  // The labels come as [label, sentence, token], so that these are views rather than copies.
  const viewOf = (label: number): Float32Array => {
    const start = (label * dims[1] + row) * dims[2];
    return data.subarray(start, start + length);
  };
  const [reparandum, filler, marker, interruption, repair, question] = WORD_LABELS.map((_, label) =>
    viewOf(label),
  );
  const editingTerm = dims[0] > WORD_LABELS.length ? viewOf(WORD_LABELS.length) : undefined;
  const probabilities: TokenProbabilities = { reparandum, filler, marker, interruption, repair, editingTerm };
  return { probabilities, questionProbability: question.reduce((sum, vote) => sum + vote, 0) / length };
}

/** One utterance's part of values that come as [utterance, token, …]. */
function rowOf({ dims, data }: Values<Float32Array>, row: number, tokenCount: number): Float32Array {
  const rowSize = data.length / dims[0];
  return data.subarray(row * rowSize, row * rowSize + (tokenCount * rowSize) / dims[1]);
}

export class Network implements SpeechModel {
  readonly language: string;
  private readonly parts = new Map<string, Promise<unknown>>();

  private constructor(
    readonly config: ModelConfig,
    private readonly weights: Weights,
    private readonly inputs: Inputs,
    private readonly file?: string,
    private readonly runtime?: RuntimeOptions['runtime'],
  ) {
    this.language = config.language;
  }

  /** `file` is named if the weights turn out not to fit. `runtime` runs the encoders and the chart decoder. */
  static async of(
    { config, weights }: SavedModel<ModelConfig>,
    file?: string,
    runtime?: RuntimeOptions['runtime'],
  ): Promise<Network> {
    return new Network(config, weights, await Inputs.of(config), file, runtime);
  }

  private part<Part>(key: string, build: () => Promise<Part>): Promise<Part> {
    if (!this.parts.has(key)) this.parts.set(key, withWeightsFrom(this.file, build));
    return this.parts.get(key) as Promise<Part>;
  }

  private required<Config>(config: Config | undefined, what: string, remedy: string): Config {
    if (config) return config;
    throw new InputError(`this model has no ${what}: use ${remedy}`, { file: this.file });
  }

  get hasWriting(): boolean {
    return this.config.architecture.heads?.includes('writing') ?? false;
  }

  /** A transformer pays for each piece, and its sums round differently with padding, so a batch has none. */
  private get sentenceBatches(): BatchPolicy {
    if (!this.config.bert) return ENCODER_BATCHES;
    // The 2 are the pieces that open and close a sentence.
    return { ...ENCODER_BATCHES, mostPadding: 0, sizeOf: (sentence) => this.inputs.pieceCount(sentence) + 2 };
  }

  readonly knows = (text: string): boolean => this.inputs.vocabulary.typeOf(text).id !== UNKNOWN_WORD;

  /** Each `variant` of the heads has a graph of its own, so that no call pays for outputs that it does not read. */
  private async runEncoder<Output extends string>(
    name: EncoderName,
    { batch, length, variant, writes = false }: EncoderCall,
    heads: (states: Tensor) => Partial<Record<Output, Tensor>>,
  ): Promise<Record<Output | 'mask', Values<Float32Array>> & { writing?: Values<Float32Array> }> {
    const hasAudio =
      batch.some(({ frames }) => frames) && this.weights.has(`${contourName(name)}/output/matrix`);
    const setting = this.inputs.setting(name, hasAudio);
    const outputs = (states: Tensor): Record<string, Tensor> => ({
      ...(heads(states) as Record<Output, Tensor>),
      ...(writes && this.hasWriting && { writing: sigmoid(writingLogits(states, name)) }),
    });
    const program = await this.part(`${name} ${variant} ${hasAudio} ${writes}`, () =>
      compile(this.weights, (graph) => outputs(encode(graph, setting)), {
        startsQuickly: !setting.bert,
        runtime: this.runtime,
      }),
    );
    const feeds = this.inputs.feeds(setting, batch, length);
    const results = await program.run(feeds);
    results.mask = feeds.mask;
    return results;
  }

  async sentenceEnds(windows: readonly Utterance[]): Promise<Float32Array[]> {
    return (await this.scoreWindows(windows, false)).map(({ ends }) => ends);
  }

  async scoreWindows(windows: readonly Utterance[], writes = true): Promise<WindowScores[]> {
    this.required(this.config.architecture.segmenter, 'segmenter', '--as-is, with a sentence a line');
    return mapInBatches(windows, ENCODER_BATCHES, async (batch, length) => {
      const { ends, writing } = await this.runEncoder('segmenter', { batch, length, writes }, (states) => ({
        ends: sigmoid(sentenceEndLogits(states)),
      }));
      return batch.map(({ tokens }, row) => ({
        ends: rowOf(ends, row, tokens.length),
        writing: writing && rowOf(writing, row, tokens.length),
      }));
    });
  }

  /** [sentences, length, width]: the encoder's states, for sentences padded to `length`. */
  async states(batch: readonly Utterance[], length: number): Promise<Values<Float32Array>> {
    return (await this.runEncoder('parser', { batch, length, variant: 'states' }, (states) => ({ states })))
      .states;
  }

  /** The word-level heads, and what the decoder reads. With the decoder `none`, there are only the sentences' labels. */
  async encode(
    batch: readonly Utterance[],
    length: number,
    { decoder, threshold = 0.5, writes }: AnalysisOptions,
  ): Promise<LabelledBatch> {
    const {
      architecture: { chart, heads },
      tags,
    } = this.config;
    const result = await this.runEncoder('parser', { batch, length, variant: decoder, writes }, (states) => {
      const logits = wordLogits(states, tags.length);
      const extra = heads?.includes('editingTerm') ? [editingTermLogits(states)] : [];
      const labels = transpose(sigmoid(concat([logits.labels, ...extra])), [2, 0, 1]);
      if (decoder === 'none') return { labels };
      return {
        states: decoder === 'chart' && labelsFromBytes(this.weights) ? asBytes(states, STATE_BOUND) : states,
        labels,
        tags: logits.tags,
        brackets: chart ? sigmoid(bracketLogits(states, chart)) : labels,
      };
    });
    const sentences = batch.map(({ tokens }, row) => {
      const { probabilities, questionProbability } = readLabels(result.labels, row, tokens.length);
      const leaves: Leaf[] = [];
      for (let position = 0; decoder !== 'none' && position < tokens.length; position++) {
        const tag = argmax(result.tags.data, (row * length + position) * tags.length, tags.length);
        leaves.push({ tag: tags[tag], word: tokens[position].text });
      }
      const { reparandum, editingTerm, filler } = probabilities;
      const { edited, editingTerms } = editingTerm
        ? decideRepairs(tokens, { reparandum, editingTerm, filler }, threshold)
        : { edited: tokens.map((_, position) => reparandum[position] >= threshold), editingTerms: undefined };
      const writing = result.writing && rowOf(result.writing, row, tokens.length);
      return { leaves, edited, editingTerms, probabilities, questionProbability, writing };
    });
    return { states: result.states, brackets: result.brackets, mask: result.mask, sentences };
  }

  chartDecoder(): Promise<ChartDecoder> {
    const chart = this.required(this.config.architecture.chart, 'chart decoder', '--decoder attention');
    return this.part('chart', () => ChartDecoder.create(this.config, chart, this.weights, this.runtime));
  }

  private async decode(
    batch: EncodedBatch,
    { decoder, beamWidth = DEFAULT_BEAM_WIDTH, ...traced }: AnalysisOptions,
  ): Promise<readonly Decoded[]> {
    if (decoder === 'none') return [];
    if (decoder === 'chart') return (await this.chartDecoder()).decode(batch);
    const attention = this.required(
      this.config.architecture.attention,
      'attention decoder',
      '--decoder chart',
    );
    return (
      await this.part('attention', () => AttentionDecoder.create(this.config, attention, this.weights))
    ).decode(batch, beamWidth, traced);
  }

  async analyse(sentences: readonly Utterance[], options: AnalysisOptions): Promise<Analysis[]> {
    if (sentences.some(({ tokens }) => tokens.length > MAX_SENTENCE_TOKENS)) {
      throw new InputError(`a sentence has more than ${MAX_SENTENCE_TOKENS} tokens`);
    }
    const isAttention = options.decoder === 'attention';
    return mapInBatches(
      sentences,
      isAttention ? ATTENTION_BATCHES : this.sentenceBatches,
      async (batch, length) => {
        const encoded = await this.encode(batch, length, options);
        const decoded = await this.decode(encoded, options);
        return encoded.sentences.map(
          ({ edited, editingTerms, probabilities, questionProbability, writing }, row) => {
            const { tree = null, bracketProbabilities = [], alternatives, attention } = decoded.at(row) ?? {};
            return {
              alternatives,
              attention,
              tree,
              bracketProbabilities,
              edited: tree && isAttention ? editedLeaves(tree) : edited,
              editingTerms,
              probabilities,
              questionProbability,
              writing,
            };
          },
        );
      },
    );
  }
}
