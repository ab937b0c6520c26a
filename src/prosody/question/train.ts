// Training the networks of `prosody question`.
import { join } from 'node:path';
import * as z from 'zod/mini';
import { readManifest, splitOf } from '../../training/corpora/manifest.js';
import { type ContourExample, readNaijaContours, readQuestionClips } from './corpus.js';
import { InputError } from '../../core/input-error.js';
import { againstUsualPitch, contourViews } from './contour.js';
import { QUESTION_NETWORKS, questionLogits, viewsInput } from './network.js';
import { binaryCrossEntropy } from '../../core/tensor/losses.js';
import { type Random, randomBelow } from '../../core/tensor/random.js';
import type { Feeds, Weights } from '../../core/tensor/values.js';
import { train } from '../../training/loop.js';

export const questionRecipeSchema = z.strictObject({
  kind: z.literal('question'),
  network: z.enum(QUESTION_NETWORKS),
  /** `naija`, or the name of a folder of clips. */
  corpora: z.array(z.string()).check(z.minLength(1)),
  steps: z.int().check(z.positive()),
  learningRate: z.number().check(z.positive()),
  weightDecay: z.number().check(z.nonnegative()),
  /** Each contour's tempo and pitch range are scaled at random by up to this many octaves, as voices differ. */
  variationOctaves: z.number().check(z.nonnegative()),
  seed: z.int(),
});
export type QuestionRecipe = z.output<typeof questionRecipeSchema>;

const BATCH = 32;
/** Up to this much is cut from each ending, as pitch trackers lose the last frames of a quiet voice. */
const TRIM_FRAMES = 3;
/** This share is measured against its own median, as a clip is when nothing else of its speaker is known. */
const ALONE_SHARE = 0.25;

/** Each batch is half questions, however rare they are in the examples. */
export function trainQuestionNetwork(
  examples: readonly ContourExample[],
  recipe: QuestionRecipe,
): Promise<Weights> {
  const { network, steps, learningRate, weightDecay, variationOctaves, seed } = recipe;
  const classes = [false, true].map((wanted) => examples.filter(({ question }) => question === wanted));
  if (classes.some(({ length }) => length === 0))
    throw new InputError('training needs both questions and statements');

  const feeds = (random: Random): Feeds => {
    const factor = (): number => 2 ** (variationOctaves * (2 * random() - 1));
    const targets = Float32Array.from({ length: BATCH }, (_, row) => row % 2);
    const views = Array.from(targets, (target) => {
      const { contour } = classes[target][randomBelow(classes[target].length, random)];
      const trimmed = contour.subarray(0, Math.max(1, contour.length - randomBelow(TRIM_FRAMES + 1, random)));
      const range = factor();
      return contourViews(random() < ALONE_SHARE ? againstUsualPitch([trimmed])[0] : trimmed, factor()).map(
        (value) => value * range,
      );
    });
    return { views: viewsInput(views), targets: { dims: [BATCH], data: targets } };
  };

  return train({
    objectives: {
      question: (graph) =>
        binaryCrossEntropy(
          questionLogits(graph, network),
          graph.input('targets', ['batch']),
          graph.scalar(1 / BATCH),
        ),
    },
    planEpoch: () => Array.from({ length: steps }, () => ({ objective: 'question', feeds })),
    epochs: 1,
    learningRate,
    clipNorm: 1,
    weightDecay,
    seed,
  });
}

/** Of Naija, only the training speakers. */
export async function readQuestionTraining(
  corpora: readonly string[],
  data: string,
): Promise<ContourExample[]> {
  const read = async (name: string): Promise<ContourExample[]> => {
    if (name !== 'naija') return readQuestionClips(join(data, name));
    const manifest = await readManifest(name);
    return (await readNaijaContours(join(data, name))).filter(
      ({ speaker }) => splitOf(manifest, speaker) === 'train',
    );
  };
  return (await Promise.all(corpora.map(read))).flat();
}
