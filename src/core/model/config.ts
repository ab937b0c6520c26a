// A model's shape, as a recipe states it and as a model folder stores it.
import * as z from 'zod/mini';
import { FEATURES } from './features/features.js';

const size = (most: number): z.ZodMiniInt => z.int().check(z.gte(1), z.lte(most));
const rate = z.number().check(z.gte(0), z.lt(1));

const encoderSchema = z.strictObject({
  features: z.array(z.enum(FEATURES)),
  /** Of each token's vector, and of the word embeddings. */
  width: size(4096),
  /** `residual` adds each BiLSTM's output to its input. `reversed` is Tran et al.'s right-to-left stack. */
  kind: z._default(z.enum(['residual', 'reversed']), 'residual'),
  layers: z.int().check(z.gte(0), z.lte(24)),
  /** LSTM units in each direction. */
  units: size(4096),
  /** A residual layer reads a projection this narrow, which is quicker. */
  bottleneck: z.optional(size(4096)),
  dropout: rate,
});

export const architectureSchema = z.strictObject({
  encoder: encoderSchema,
  /** A BERT-family model, by its name on the hub or its folder, that reads the words before the LSTM layers do. */
  pretrained: z.optional(z.string()),
  chart: z.optional(z.strictObject({ spanSize: size(128), labelSize: size(4096) })),
  attention: z.optional(
    z.strictObject({
      layers: size(8),
      units: size(4096),
      embeddingSize: size(4096),
      attentionSize: size(4096),
      /** Whether attention also looks at where it was a step ago. */
      location: z.boolean(),
      /** Reads the current word and the open bracket, and puts EDITED where the word-level head says. */
      guided: z.boolean(),
      dropout: rate,
    }),
  ),
  segmenter: z.optional(encoderSchema),
  /** `editingTerm` finds "no wait" and "I mean". `writing` restores commas and capitals. */
  heads: z.optional(z.array(z.enum(['editingTerm', 'writing']))),
});

const names = z.array(z.string()).check(z.minLength(1));

export const modelSchema = z.strictObject({
  language: z.string(),
  architecture: architectureSchema,
  bert: z.optional(
    z.strictObject({
      layers: size(48),
      heads: size(64),
      feedForwardSize: size(16384),
      epsilon: z.number(),
      positions: size(100_000),
      pieces: size(1_000_000),
      /** The contents of tokenizer.json. */
      tokenizer: z.record(z.string(), z.unknown()),
    }),
  ),
  tags: names,
  /** Unary chains, for the chart decoder. */
  chains: names,
  /** Phrase labels, for the attention decoder. */
  labels: names,
  // Checked in one pass: there are tens of thousands of each, and this is part of every start.
  vocabulary: z.custom<{ words: string[]; milliseconds: number[] }>((value) => {
    const { words, milliseconds } = Object(value);
    return (
      Array.isArray(words) &&
      Array.isArray(milliseconds) &&
      words.length > 0 &&
      words.every((word, id) => typeof word === 'string' && milliseconds[id] > 0)
    );
  }, 'expected words, each with its duration in milliseconds'),
});

export type Architecture = z.output<typeof architectureSchema>;
export type EncoderConfig = Architecture['encoder'];
export type AttentionConfig = NonNullable<Architecture['attention']>;
export type ChartConfig = NonNullable<Architecture['chart']>;
export type ModelConfig = z.output<typeof modelSchema>;
export type BertConfig = NonNullable<ModelConfig['bert']>;
