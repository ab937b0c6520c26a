// A graph as the bytes of an ONNX model. The field numbers are those of onnx.proto; its generated classes would
// make up a tenth of the browser's script.
import type { Attribute, Graph, Node, Subgraph, Tensor } from './graph.js';
import { encodeMessage, type Message } from './protobuf.js';
import { TYPE_CODES } from './shaping.js';

const MODEL = { irVersion: 1, graph: 7, opsetImport: 8 };
const OPSET = { domain: 1, version: 2 };
const GRAPH = { node: 1, name: 2, initializer: 5, input: 11, output: 12 };
const NODE = { input: 1, output: 2, opType: 4, attribute: 5, domain: 7 };
const ATTRIBUTE = { name: 1, float: 2, int: 3, string: 4, graph: 6, ints: 8, type: 20 };
const ATTRIBUTE_TYPES = { float: 1, int: 2, string: 3, graph: 5, ints: 7 };
const TENSOR = { dims: 1, dataType: 2, name: 8, rawData: 9 };
const VALUE_INFO = { name: 1, type: 2 };
const TYPE = { tensor: 1 };
const TENSOR_TYPE = { elemType: 1, shape: 2 };
const SHAPE = { dim: 1 };
const DIMENSION = { value: 1, param: 2 };

function describe({ name, type, shape }: Tensor): Message {
  const dims = shape.map((size) => ({
    [typeof size === 'number' ? DIMENSION.value : DIMENSION.param]: size,
  }));
  const tensor = { [TENSOR_TYPE.elemType]: TYPE_CODES[type], [TENSOR_TYPE.shape]: { [SHAPE.dim]: dims } };
  return { [VALUE_INFO.name]: name, [VALUE_INFO.type]: { [TYPE.tensor]: tensor } };
}

function encodeAttribute([name, value]: [string, Attribute]): Message {
  const as = (type: keyof typeof ATTRIBUTE_TYPES, content: Message[number]): Message => ({
    [ATTRIBUTE.name]: name,
    [ATTRIBUTE.type]: ATTRIBUTE_TYPES[type],
    [ATTRIBUTE[type]]: content,
  });
  if (typeof value === 'number') return as('int', value);
  if (typeof value === 'string') return as('string', value);
  if ('float' in value) return as('float', value);
  return 'nodes' in value ? as('graph', encodeSubgraph(value)) : as('ints', value);
}

function encodeSubgraph({ nodes, inputs, outputs }: Subgraph): Message {
  const encoded = nodes.map(({ operator, inputs, outputs, attributes }) => {
    const [opType, domain] = operator.split(':').reverse();
    return {
      [NODE.opType]: opType,
      [NODE.domain]: domain,
      [NODE.input]: inputs.map((input) => input?.name ?? ''),
      [NODE.output]: outputs.map((output) => output.name),
      [NODE.attribute]: Object.entries(attributes).map(encodeAttribute),
    };
  });
  return {
    [GRAPH.name]: 'speechtree',
    [GRAPH.node]: encoded,
    [GRAPH.input]: inputs.map(describe),
    [GRAPH.output]: outputs.map(describe),
  };
}

/** The tensors that a node reads, those that its loop body borrows included. */
function readBy({ inputs, attributes: { body } }: Node): (Tensor | null)[] {
  return body ? [...inputs, ...(body as Subgraph).nodes.flatMap(readBy)] : [...inputs];
}

/** The runtime runs every node that it is given, whether or not an output needs it. */
function neededFor(outputs: readonly Tensor[], nodes: readonly Node[]): Node[] {
  const needed = new Set<Tensor | null>(outputs);
  const kept = nodes.toReversed().filter((node) => {
    if (!node.outputs.some((output) => needed.has(output))) return false;
    for (const input of readBy(node)) needed.add(input);
    return true;
  });
  return kept.reverse();
}

export function encodeGraph(graph: Graph, outputs: readonly Tensor[]): Uint8Array {
  const inputs = [...graph.inputs.values(), ...graph.parameters.values()];
  const initializers = [...graph.constants].map(([{ name, type, shape }, data]) => ({
    [TENSOR.name]: name,
    [TENSOR.dataType]: TYPE_CODES[type],
    [TENSOR.dims]: shape,
    [TENSOR.rawData]: new Uint8Array(data.buffer, data.byteOffset, data.byteLength),
  }));
  const nodes = neededFor(outputs, graph.root.nodes);
  return encodeMessage({
    [MODEL.irVersion]: 9,
    [MODEL.opsetImport]: [{ [OPSET.version]: 18 }, { [OPSET.domain]: 'com.microsoft', [OPSET.version]: 1 }],
    [MODEL.graph]: { ...encodeSubgraph({ nodes, inputs, outputs }), [GRAPH.initializer]: initializers },
  });
}
