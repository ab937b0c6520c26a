// A finished graph, loaded into the runtime.
import { encodeGraph } from './encode.js';
import { Graph, type Tensor } from './graph.js';
import type { Feeds, Values, Weights } from './values.js';
import { getRuntime, type RuntimeOptions } from './runtime.js';

export interface Program<Output extends string> {
  /** Feeds that the graph does not read are ignored. Float parameters are read from the weights at each run. */
  run(feeds: Feeds): Promise<Record<Output, Values<Float32Array>>>;
}

function missing(name: string): never {
  throw new Error(`the input ${name} was not given`);
}

export async function load<Output extends string>(
  graph: Graph,
  outputs: Record<Output, Tensor>,
  options: RuntimeOptions = {},
): Promise<Program<Output>> {
  const results = Object.entries<Tensor>(outputs);
  const model = encodeGraph(graph, [...new Set(results.map(([, tensor]) => tensor))]);
  const session = await (options.runtime ?? getRuntime()).createSession(model, options);
  const { inputs, parameters, weights } = graph;
  const inputNames = [...inputs.keys()];
  return {
    async run(feeds) {
      const tensors: Feeds = {};
      for (const name of inputNames) tensors[name] = feeds[name] ?? missing(name);
      for (const [key, { name }] of parameters) tensors[name] = weights.get(key) ?? missing(name);
      const computed = await session(tensors);
      const named: Record<string, unknown> = {};
      for (const [key, { name }] of results) named[key] = computed[name];
      return named as Record<Output, Values<Float32Array>>;
    },
  };
}

/** Builds and loads a graph for inference. */
export function compile<Output extends string>(
  weights: Weights,
  define: (graph: Graph) => Record<Output, Tensor>,
  options?: RuntimeOptions,
): Promise<Program<Output>> {
  const graph = new Graph(weights);
  return load(graph, define(graph), options);
}
