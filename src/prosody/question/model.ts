import * as z from 'zod/mini';
import { InputError } from '../../input-error.js';
import { readModelFolder } from '../../model/model-folder.js';
import { packagePath } from '../../package-path.js';
import { sigmoid } from '../../tensor/arithmetic.js';
import { WeightError } from '../../tensor/graph.js';
import { compile, type Program } from '../../tensor/program.js';
import type { Weights } from '../../tensor/values.js';
import { type Contour, contourViews } from './contour.js';
import { QUESTION_NETWORKS, questionLogits, type QuestionNetwork, viewsInput } from './network.js';

const configSchema = z.strictObject({ task: z.literal('question'), network: z.enum(QUESTION_NETWORKS) });
export type QuestionConfig = z.output<typeof configSchema>;

export class QuestionModel {
  private constructor(private readonly program: Program<'probabilities'>) {}

  static async fromWeights(network: QuestionNetwork, weights: Weights): Promise<QuestionModel> {
    return new QuestionModel(
      await compile(weights, (graph) => ({ probabilities: sigmoid(questionLogits(graph, network)) })),
    );
  }

  static async load(folder = packagePath('models/question')): Promise<QuestionModel> {
    const { config, weights } = await readModelFolder(folder, configSchema);
    return QuestionModel.fromWeights(config.network, weights).catch((error: Error) => {
      throw error instanceof WeightError ? new InputError(error.message, { file: folder }) : error;
    });
  }

  /** For contours against their speakers' usual pitch: the probability of a question, were half of all utterances questions. */
  async probabilities(contours: readonly Contour[]): Promise<Float32Array> {
    if (contours.length === 0) return new Float32Array();
    const views = viewsInput(contours.map((contour) => contourViews(contour)));
    return (await this.program.run({ views })).probabilities.data;
  }
}
