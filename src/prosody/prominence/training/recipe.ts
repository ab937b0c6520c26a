import * as z from 'zod/mini';
import { architectureSchema } from '../../../core/model/config.js';

const share = z.number().check(z.gte(0), z.lte(1));
const passes = z._default(z.number().check(z.gte(0)), 0);

export const prominenceRecipeSchema = z.strictObject({
  kind: z.literal('prominence'),
  encoder: architectureSchema.shape.encoder,
  /** A BERT-family model, by its name on the hub or its folder, that is tuned as the encoder. */
  pretrained: z.optional(z.string()),
  /** A BERT-family model whose embeddings are the words' first vectors. */
  wordVectors: z.optional(z.string()),
  /** A parser whose frozen encoder's states are joined to the model's own. */
  joined: z.optional(z.string()),
  /** Run in order, each with its own schedule. Each says how many passes it makes over each labelling. */
  stages: z
    .array(z.strictObject({ earlier: passes, published: passes, learningRate: z.number().check(z.gt(0)) }))
    .check(z.minLength(1)),
  batchTokens: z.int().check(z.gte(1)),
  /** Of the sentences, to be read with no punctuation or capitals, as a recogniser may write them. */
  bareShare: share,
  /** Of the boundary's loss, beside that of prominence. */
  boundaryWeight: share,
  weightDecay: share,
  seed: z.int(),
});

export type ProminenceRecipe = z.output<typeof prominenceRecipeSchema>;
