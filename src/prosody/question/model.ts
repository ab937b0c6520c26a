import * as z from 'zod/mini';
import { sigmoid } from '../../core/tensor/arithmetic.js';
import { compile, type Program } from '../../core/tensor/program.js';
import type { Weights } from '../../core/tensor/values.js';
import { type Contour, contourViews } from './contour.js';
import { QUESTION_NETWORKS, questionLogits, type QuestionNetwork, viewsInput } from './network.js';
import { modelFolder, useModelFolder } from '../../node/model-folder.js';

const configSchema = z.object({
  kind: z.literal('question', 'this is not a model for `prosody question`'),
  network: z.enum(QUESTION_NETWORKS),
});

export class QuestionModel {
  private constructor(private readonly program: Program<'probabilities'>) {}

  static async fromWeights(network: QuestionNetwork, weights: Weights): Promise<QuestionModel> {
    return new QuestionModel(
      await compile(weights, (graph) => ({ probabilities: sigmoid(questionLogits(graph, network)) })),
    );
  }

  /** By the name of a model in the package, or by its folder. */
  static load(model = 'question'): Promise<QuestionModel> {
    return useModelFolder(modelFolder(model), configSchema, ({ config, weights }) =>
      QuestionModel.fromWeights(config.network, weights),
    );
  }

  /** For contours against their speakers' usual pitch: the probability of a question, were half of all utterances questions. */
  async probabilities(contours: readonly Contour[]): Promise<Float32Array> {
    if (contours.length === 0) return new Float32Array();
    const views = viewsInput(contours.map((contour) => contourViews(contour)));
    return (await this.program.run({ views })).probabilities.data;
  }
}
