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
}

const SILENT_BELOW_FATAL = 4;

export async function load<Output extends string>(
  graph: Graph,
  outputs: Record<Output, Tensor>,
  { threads = 1 }: RuntimeOptions = {},
): Promise<Program<Output>> {
  const session = await ort.InferenceSession.create(encodeGraph(graph, outputs), {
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
      return (await session.run(tensors)) as unknown as Record<Output, Values<Float32Array>>;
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
