// A trained model of prominence in text, at work on tokens.
import type { Utterance } from '../../core/model/analysis.js';
import { ENCODER_BATCHES, mapInBatches } from '../../core/model/batches.js';
import type { Network } from '../../core/model/network.js';
import { softmax } from '../../core/tensor/arithmetic.js';
import { compile, type Program } from '../../core/tensor/program.js';
import {
  CLASSES,
  classLogits,
  type Phrasing,
  type ProminenceConfig,
  ProminenceNetwork,
  prominenceSchema,
  type Task,
} from './network.js';
import { withParserStates } from './parser-states.js';
import type { SavedModel } from '../../core/model/model-file.js';
import { modelFolder, useModelFolder } from '../../node/model-folder.js';

/** For each task, token after token, the probabilities of the classes. */
export type ClassProbabilities = Record<Task, Float32Array>;

export async function loadJoinedParser(nameOrFolder: string): Promise<Network> {
  return (await import('../../node/load-model.js')).loadModel(modelFolder(nameOrFolder));
}

export class ProminenceModel {
  private constructor(
    private readonly network: ProminenceNetwork,
    private readonly program: Program<Task>,
    private readonly parser?: Network,
  ) {}

  static async of({ config, weights }: SavedModel<ProminenceConfig>): Promise<ProminenceModel> {
    const network = await ProminenceNetwork.of(config);
    const program = await compile(weights, (graph) => {
      const { prominence, boundary } = classLogits(network.states(graph));
      return { prominence: softmax(prominence), boundary: softmax(boundary) };
    });
    return new ProminenceModel(
      network,
      program,
      config.joined && (await loadJoinedParser(config.joined.model)),
    );
  }

  static load(folder: string): Promise<ProminenceModel> {
    return useModelFolder(folder, prominenceSchema, ProminenceModel.of);
  }

  get language(): string {
    return this.network.config.language;
  }

  async probabilities(utterances: readonly Utterance[]): Promise<ClassProbabilities[]> {
    const phrasings: readonly Phrasing[] = this.parser
      ? await withParserStates(utterances, this.parser)
      : utterances;
    return mapInBatches(phrasings, ENCODER_BATCHES, async (batch, length) => {
      const result = await this.program.run(this.network.feeds(batch, length));
      return batch.map(({ tokens }, row) => {
        const own = (task: Task): Float32Array =>
          result[task].data.subarray(row * length * CLASSES, (row * length + tokens.length) * CLASSES);
        return { prominence: own('prominence'), boundary: own('boundary') };
      });
    });
  }
}
