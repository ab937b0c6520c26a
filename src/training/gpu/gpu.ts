// Training and float inference on a GPU. The graphs are the same as on a CPU, and PyTorch finds their gradients.
import { ADAM, adamFactors } from '../../core/tensor/adamw.js';
import { encodeGraph } from '../../core/tensor/encode.js';
import type { Graph, Tensor } from '../../core/tensor/graph.js';
import type { Runtime, Session } from '../../core/tensor/runtime.js';
import {
  adamStepOf,
  trainedParts,
  withDropoutPatterns,
  withoutMoments,
  type AdamOptions,
  type TrainingStep,
} from '../../core/tensor/training-step.js';
import type { Feeds, Values, Weights } from '../../core/tensor/values.js';
import { startTorch, type TorchProcess } from './torch-process.js';

/** Reading the loss waits for the GPU, so a step gives the last one that was read. */
const STEPS_PER_LOSS = 25;

export class Gpu implements Pick<Runtime, 'createSession'> {
  private readonly torch: TorchProcess;
  /** Where the GPU keeps its copy of these weights. Those in training are kept under their names. */
  private readonly keys = new WeakMap<Values, string>();
  private graphCount = 0;
  private keyCount = 0;

  constructor(python: string) {
    this.torch = startTorch(python);
  }

  [Symbol.dispose](): void {
    this.torch.close();
  }

  private async load(model: Uint8Array): Promise<number> {
    const data = new Int8Array(model.buffer, model.byteOffset, model.length);
    await this.torch.call('load', {}, new Map([['model', { dims: [data.length], data }]]));
    return this.graphCount++;
  }

  private async store(weights: Iterable<[string, Values]>, keyFor: (name: string) => string): Promise<void> {
    const fresh: Weights = new Map();
    for (const [name, values] of weights) {
      if (this.keys.has(values)) continue;
      const key = keyFor(name);
      this.keys.set(values, key);
      fresh.set(key, values);
    }
    if (fresh.size > 0) await this.torch.call('store', {}, fresh);
  }

  async createSession(model: Uint8Array): Promise<Session> {
    const graph = await this.load(model);
    return async (feeds) => {
      const { weights = [], inputs = [] } = Object.groupBy(Object.entries(feeds), ([name]) =>
        name.startsWith('weight:') ? 'weights' : 'inputs',
      );
      await this.store(weights, () => `#${this.keyCount++}`);
      const keys = Object.fromEntries(weights.map(([name, values]) => [name, this.keys.get(values)]));
      return Object.fromEntries(await this.torch.call('run', { graph, weights: keys }, new Map(inputs)));
    };
  }

  /** As on a CPU, but `weights` change only when they are fetched. */
  async compileTraining(
    weights: Weights,
    objective: (graph: Graph) => Tensor,
    options: AdamOptions,
  ): Promise<TrainingStep> {
    const { loss, lookups, trained } = trainedParts(weights, objective, { ...options, hasOwnLstm: true });
    const { inputs, parameters } = loss.graph;
    const outputs = [loss, ...lookups.flatMap(({ ids, vectors }) => [ids, vectors])];
    await this.store(weights, (name) => name);
    const settings = {
      graph: await this.load(encodeGraph(loss.graph, outputs)),
      weights: Object.fromEntries([...parameters].map(([key, { name }]) => [name, key])),
      loss: loss.name,
      lookups: lookups.map(({ table, ids, vectors }) => ({ table, ids: ids.name, vectors: vectors.name })),
      clipNorm: options.clipNorm,
      adam: ADAM,
    };
    let [lastLoss, count] = [NaN, 0];
    return async (batch, setting) => {
      const feeds: Feeds = withDropoutPatterns(batch, setting.random);
      const updates = trained.map((name) => [name, adamFactors(adamStepOf(weights, name, setting, options))]);
      await this.torch.call(
        'step',
        { ...settings, updates: Object.fromEntries(updates) },
        new Map([...inputs.keys()].map((name) => [name, feeds[name]])),
      );
      if (count++ % STEPS_PER_LOSS === 0)
        lastLoss = ((await this.torch.call('fetch', { keys: ['loss'] })).get('loss') as Values).data[0];
      return lastLoss;
    };
  }

  /** Brings the weights in training up to date. */
  async fetch(weights: Weights, { withMoments }: { withMoments: boolean }): Promise<void> {
    const suffixes = withMoments ? ['', ':mean', ':square'] : [''];
    const keys = [...withoutMoments(weights).keys()].flatMap((name) => suffixes.map((end) => name + end));
    for (const [name, values] of await this.torch.call('fetch', { keys })) {
      weights.set(name, values);
      this.keys.set(values, name);
    }
  }
}
