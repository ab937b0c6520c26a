import { existsSync, readdirSync, statSync } from 'node:fs';
import * as z from 'zod/mini';
import type { Feature } from '../core/model/features/features.js';
import { InputError } from '../core/input-error.js';
import { architectureSchema } from '../core/model/config.js';
import { packagePath } from '../node/package-path.js';
import { readJson } from '../node/read-json.js';
import { languageCode } from '../core/documents/language.js';
import { AUGMENTATION_NAMES } from './augmentation/augment.js';

const positive = z.number().check(z.gt(0));
const passes = z.number().check(z.gte(0), z.lte(1000));
const share = z.number().check(z.gte(0), z.lte(1));
const count = z.int().check(z.gte(1));

const isRising = (values: number[]): boolean => values.every((value, i) => i === 0 || value > values[i - 1]);

const rates = z.partialRecord(z.enum(AUGMENTATION_NAMES), share);

const sourceSchema = z.strictObject({
  /** Relative to the data folder. */
  file: z.string(),
  /** How often an epoch goes through it, as sentences and as unsegmented speech. A fraction takes a sample. */
  passes: z._default(passes, 1),
  segmenterPasses: z._default(passes, 1),
  /** Extra passes over its fluent sentences that look disfluent. The default is 1.5 times `passes`. */
  hardCasePasses: z.optional(passes),
  /** A pass shows the same words at most about this often, which spares a slow model thousands of "uh-huh". */
  mostRepeats: z.optional(count),
  /** How many times each pass shows the sentences that have audio. */
  audioRepeats: z.optional(count),
  /** Earlier data, sampled so that it gives as many tokens as the new data, which keeps the model from forgetting it. */
  mixedIn: z.optional(z.boolean()),
  /** In place of the recipe's own. */
  rates: z.optional(rates),
  /** Its commas and capitals are careful enough to learn to write from. */
  writing: z._default(z.boolean(), false),
  /** It leaves many repairs unmarked, so a sentence with none does not teach that its words are fluent. */
  unmarkedRepairs: z._default(z.boolean(), false),
});

const recipeSchema = z.strictObject({
  description: z.optional(z.string()),
  /** Without these two, they are those of the model that training starts from. */
  language: z.optional(z.string()),
  architecture: z.optional(architectureSchema),
  train: z._default(z.array(sourceSchema), []),
  dev: z.optional(z.string()),
  /** A BERT-family model whose word-piece embeddings start off the word embeddings, and say which words are alike. */
  wordVectors: z.optional(z.string()),
  vocabularySize: z._default(count, 32_000),
  seed: z._default(z.int(), 1),
  epochs: count,
  batchTokens: z._default(count, 1000),
  learningRate: positive,
  /** For the parameters of a pretrained encoder. */
  pretrainedLearningRate: z._default(positive, 5e-5),
  weightDecay: z._default(z.number().check(z.gte(0)), 0.01),
  clipNorm: z._default(positive, 5),
  /** With both decoders, the share of batches that also train the slower attention decoder. */
  attentionShare: z._default(share, 0.3),
  /** Whether to imitate recognisers: see augmentation/. */
  augment: z._default(z.boolean(), true),
  /** The chance of each augmentation for a sentence. */
  rates: z.optional(rates),
  /** The share of timed sentences and windows that are shown without their times. */
  hiddenTimes: z._default(share, 0.2),
  /** The share that are shown without punctuation. The default is 0.55. */
  hiddenPunctuation: z.optional(share),
  /** How many kept words of a reparandum one lost fluent word is worth, in sentences with and without punctuation. */
  lostWordCost: z.optional(z.strictObject({ punctuated: positive, bare: positive })),
  /** Prefixes of parameter names. If given, all other parameters stay as they are. */
  trainOnly: z.optional(z.array(z.string())),
  /** Starts the segmenter afresh, as a copy of the encoder of the model that training starts from. */
  segmenterFromParser: z._default(z.boolean(), false),
  /** Takes layers out of one encoder of the model that training starts from. */
  shrink: z.optional(
    z.strictObject({
      encoder: z.enum(['parser', 'segmenter']),
      keep: z.array(z.int().check(z.gte(0))).check(z.refine(isRising, 'expected layers in rising order')),
      imitation: positive,
    }),
  ),
  /** Saves the epoch with the best dev score, and not the last. */
  keepBest: z.optional(z.boolean()),
  /** Of the weights. It is saved beside them, above any that they inherit from the starting model. */
  licence: z.optional(z.string()),
  precision: z._default(z.enum(['int8', 'float32']), 'int8'),
});

export type Recipe = z.output<typeof recipeSchema>;
export type RecipeSource = z.output<typeof sourceSchema>;

/** Fills in the defaults of a recipe that is written in code. */
export function defineRecipe(recipe: z.input<typeof recipeSchema>): Recipe {
  return recipeSchema.parse(recipe);
}

/** `name` is a file, or one of the package's own recipes, such as `fine-tune`. */
export function recipeFile(name: string): string {
  // A folder of that name is most likely the output of the run that is now resumed.
  const isFile = (path: string): boolean => existsSync(path) && !statSync(path).isDirectory();
  const file = [name, packagePath(`recipes/${name}.json`)].find(isFile);
  if (file) return file;
  const known = readdirSync(packagePath('recipes')).flatMap((entry) => /^(.*)\.json$/.exec(entry)?.[1] ?? []);
  throw new InputError(`is neither a file nor one of the recipes ${known.join(', ')}`, { file: name });
}

export async function readRecipe(name: string): Promise<Recipe> {
  return readJson(recipeFile(name), recipeSchema);
}

export interface RecipeChanges {
  /** Replaces the recipe's data, its dev file included. */
  readonly train?: readonly string[];
  /** Files to mix in. */
  readonly mix?: readonly string[];
  readonly dev?: string;
  readonly language?: string;
  readonly seed?: number;
  readonly epochs?: number;
  readonly features?: Feature[];
}

export function withChanges(recipe: Recipe, changes: RecipeChanges): Recipe {
  const {
    train,
    mix = [],
    dev,
    features,
    language = recipe.language,
    seed = recipe.seed,
    epochs = recipe.epochs,
  } = changes;
  let { architecture } = recipe;
  if (features) {
    if (!architecture)
      throw new InputError('features can be chosen only for a recipe that has an architecture');
    const { encoder, segmenter } = architecture;
    architecture = {
      ...architecture,
      encoder: { ...encoder, features },
      segmenter: segmenter && { ...segmenter, features },
    };
  }
  const own = train?.map((file) => sourceSchema.parse({ file })) ?? recipe.train;
  const data = {
    train: [...own, ...mix.map((file) => sourceSchema.parse({ file, mixedIn: true }))],
    dev: train ? dev : (dev ?? recipe.dev),
  };
  return { ...recipe, ...data, architecture, language: language && languageCode(language), seed, epochs };
}
