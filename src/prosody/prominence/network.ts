// From text alone to each token's class of prominence and of boundary, after Talman et al. 2019.
import * as z from 'zod/mini';
import { tokenInputs, type TokenInputs } from '../../core/model/features/features.js';
import { Vocabulary } from '../../core/model/features/vocabulary.js';
import type { Utterance } from '../../core/model/analysis.js';
import { architectureSchema, modelSchema } from '../../core/model/config.js';
import { encode, type EncoderSetting, STATE_BOUND, TOKENS } from '../../core/model/encoder.js';
import type { WordPieces } from '../../core/model/word-pieces.js';
import type { Graph, Tensor } from '../../core/tensor/graph.js';
import { linear } from '../../core/tensor/layers.js';
import { concat, split } from '../../core/tensor/shaping.js';
import { type Feeds, floats } from '../../core/tensor/values.js';
import { ofKind } from '../model-kind.js';

/** None, some, and strong. */
export const CLASSES = 3;
export const TASKS = ['prominence', 'boundary'] as const;
export type Task = (typeof TASKS)[number];

export const prominenceSchema = ofKind('prominence', 'predict', {
  language: z.string(),
  encoder: architectureSchema.shape.encoder,
  bert: modelSchema.shape.bert,
  /** A parser whose frozen encoder's states are joined to this model's own. */
  joined: z.optional(z.strictObject({ model: z.string(), width: z.int() })),
  vocabulary: modelSchema.shape.vocabulary,
});
export type ProminenceConfig = z.output<typeof prominenceSchema>;

export interface Phrasing extends Utterance {
  /** The joined parser's states, token after token. */
  readonly parserStates?: Float32Array;
}

/** The layers and their inputs, alike in training and in use. */
export class ProminenceNetwork {
  readonly setting: EncoderSetting;
  private readonly vocabulary: Vocabulary;

  private constructor(
    readonly config: ProminenceConfig,
    private readonly pieces?: WordPieces,
  ) {
    const { encoder, bert, vocabulary } = config;
    this.vocabulary = new Vocabulary(vocabulary);
    this.setting = {
      name: 'text',
      config: encoder,
      bert,
      vocabularySize: vocabulary.words.length,
      hasAudio: false,
    };
  }

  static async of(config: ProminenceConfig): Promise<ProminenceNetwork> {
    const pieces =
      config.bert && new (await import('../../core/model/word-pieces.js')).WordPieces(config.bert);
    return new ProminenceNetwork(config, pieces);
  }

  states(graph: Graph): Tensor {
    const { joined } = this.config;
    const own = encode(graph, this.setting);
    return joined ? concat([own, graph.input('parserStates', [...TOKENS, joined.width])]) : own;
  }

  feeds(batch: readonly Phrasing[], length: number): Feeds & TokenInputs {
    const { encoder, joined } = this.config;
    const parserStates = floats(batch.length, length, joined?.width ?? 0);
    batch.forEach((phrasing, row) =>
      parserStates.data.set(phrasing.parserStates ?? [], row * length * parserStates.dims[2]),
    );
    return {
      ...tokenInputs(batch, length, this.vocabulary, encoder.features),
      ...this.pieces?.inputs(batch, length),
      parserStates,
    };
  }
}

/** Each is [batch, length, CLASSES]. */
export function classLogits(states: Tensor, name = 'classes'): Record<Task, Tensor> {
  const logits = linear(states, name, TASKS.length * CLASSES, { bound: STATE_BOUND, deviation: 0.01 });
  const [prominence, boundary] = split(logits, [CLASSES, CLASSES]);
  return { prominence, boundary };
}
