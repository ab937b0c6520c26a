// A finished graph, loaded into the runtime.
import ort from 'onnxruntime-node';
import { encodeGraph } from './encode.js';
import { Graph, type Tensor } from './graph.js';
import type { Feeds, Values, Weights } from './values.js';

export interface Program<Output extends string> {
  /** Feeds that the graph does not read are ignored. Float parameters are read from the weights at each run. */
  run(feeds: Feeds): Promise<Record<Output, Values<Float32Array>>>;
}

export interface RuntimeOptions {
  readonly threads?: number;
  /** Skips the runtime's rewriting of the graph, which takes longer than it saves on a small one. */
  readonly startsQuickly?: boolean;
}

const SILENT_BELOW_FATAL = 4;

export async function load<Output extends string>(
  graph: Graph,
  outputs: Record<Output, Tensor>,
  { threads = 1, startsQuickly = false }: RuntimeOptions = {},
): Promise<Program<Output>> {
  const results = Object.entries<Tensor>(outputs);
  const model = encodeGraph(graph, [...new Set(results.map(([, tensor]) => tensor))]);
  const session = await ort.InferenceSession.create(model, {
    graphOptimizationLevel: startsQuickly ? 'disabled' : 'all',
    intraOpNumThreads: threads,
    // A pattern is kept for every input shape ever seen, and batches have too many shapes.
    enableMemPattern: false,
    logSeverityLevel: SILENT_BELOW_FATAL,
  });
  const { inputs, parameters, weights } = graph;
  return {
    async run(feeds) {
      const tensors: Record<string, ort.Tensor> = {};
      const feed = ({ name }: Tensor, values: Values | undefined): void => {
        if (!values) throw new Error(`the input ${name} was not given`);
        tensors[name] =
          values instanceof ort.Tensor ? values : new ort.Tensor(values.data as Float32Array, values.dims);
      };
      for (const [name, input] of inputs) feed(input, feeds[name]);
      for (const [name, parameter] of parameters) feed(parameter, weights.get(name));
      const computed = await session.run(tensors);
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
