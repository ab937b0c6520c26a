// A classification tree for tones, and the folder that holds one.
import * as z from 'zod/mini';
import { readModelFolder } from '../../node/model-folder.js';
import { type Cart, classify, type Features } from '../cart.js';
import { toneFeatures } from './features.js';
import type { SpokenSentence } from './sentence.js';
import { type Tone, TONES } from '../../core/audio/prosody/tone.js';

const cartSchema: z.ZodMiniType<Cart> = z.union([
  z.strictObject({ label: z.enum(TONES), probability: z.number() }),
  z.strictObject({
    feature: z.string(),
    value: z.union([z.number(), z.string()]),
    yes: z.lazy(() => cartSchema),
    no: z.lazy(() => cartSchema),
  }),
]);
const configSchema = z.object({
  kind: z.literal('tones', 'this is not a model for `prosody tones`'),
  tree: cartSchema,
});

export async function readToneTree(folder: string): Promise<Cart> {
  return (await readModelFolder(folder, configSchema)).config.tree;
}

/** A word's features with the tone before it. */
export const withPrevious = (features: Features, tones: readonly Tone[], at: number): Features => ({
  ...features,
  previous: tones[at - 1] ?? '',
});

/** From left to right, each word after the tone that was predicted before it. */
export function tonesByTree(sentence: SpokenSentence, tree: Cart): Tone[] {
  const tones: Tone[] = [];
  toneFeatures(sentence, true).forEach((features, at) =>
    tones.push(classify(tree, withPrevious(features, tones, at)).label as Tone),
  );
  return tones;
}
