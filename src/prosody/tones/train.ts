// Growing the tree of `prosody tones`.
import * as z from 'zod/mini';
import { automaticTone } from './automatic-tones.js';
import { readThematicityCorpus } from '../thematicity/corpus.js';
import { Parser } from '../../node/parser.js';
import { type Cart, growCart } from '../cart.js';
import { toneFeatures } from './features.js';
import { withPrevious } from './model.js';
import { parseWhole, type SpokenSentence, spokenPart } from './sentence.js';
import type { Tone } from '../../core/audio/prosody/tone.js';
import type { Bracket } from '../../core/tree/tree.js';

export const toneRecipeSchema = z.strictObject({
  kind: z.literal('tones'),
  /** The name or the folder of the model that gives parts of speech and functions. */
  parser: z.string(),
  thematicity: z.boolean(),
  /** The least number of spoken words in a leaf: each word counts once for each reader. */
  minLeaf: z.int().check(z.positive()),
});
export type ToneRecipe = z.output<typeof toneRecipeSchema>;

export interface ToneExample extends SpokenSentence {
  /** The thematicity that the parser's tree gives, where `spans` is the corpus's. */
  readonly derived: readonly Bracket[];
  /** Each reader's automatic labels. */
  readonly readings: readonly (readonly Tone[])[];
}

export async function readToneExamples(folder: string, parserModel: string): Promise<ToneExample[]> {
  const corpus = await readThematicityCorpus(folder);
  const parsed = await parseWhole(
    corpus.map(({ words }) => words),
    await Parser.load({ model: parserModel }),
  );
  return corpus.map(({ words, spans, readings }, at) => ({
    ...spokenPart({ ...parsed[at], spans }),
    derived: spokenPart(parsed[at]).spans,
    readings: readings.map((heard) =>
      words.flatMap((word, index) =>
        parsed[at].syntax[index] ? automaticTone(word, heard[index], index === words.length - 1) : [],
      ),
    ),
  }));
}

export function growToneTree(
  examples: readonly ToneExample[],
  recipe: Pick<ToneRecipe, 'thematicity' | 'minLeaf'>,
): Cart {
  const samples = examples.flatMap((example) => {
    const features = toneFeatures(example, recipe.thematicity);
    return example.readings.flatMap((tones) =>
      tones.map((label, at) => ({ features: withPrevious(features[at], tones, at), label })),
    );
  });
  return growCart(samples, recipe);
}
