// A graph as the bytes of an ONNX model.
import proto, { type onnx } from 'onnx-proto';
import type { Attribute, Graph, Node, Subgraph, Tensor } from './graph.js';
import { TYPE_CODES } from './shaping.js';

const { AttributeProto, ModelProto } = proto.onnx;

function describe({ name, type, shape }: Tensor): onnx.IValueInfoProto {
  const dim = shape.map((size) => (typeof size === 'number' ? { dimValue: size } : { dimParam: size }));
  return { name, type: { tensorType: { elemType: TYPE_CODES[type], shape: { dim } } } };
}

function encodeAttribute([name, value]: [string, Attribute]): onnx.IAttributeProto {
  const { INT, INTS, STRING, FLOAT, GRAPH } = AttributeProto.AttributeType;
  if (typeof value === 'number') return { name, type: INT, i: value };
  if (typeof value === 'string') return { name, type: STRING, s: new TextEncoder().encode(value) };
  if ('float' in value) return { name, type: FLOAT, f: value.float };
  if ('nodes' in value) return { name, type: GRAPH, g: encodeSubgraph(value) };
  return { name, type: INTS, ints: [...value] };
}

function encodeSubgraph({ nodes, inputs, outputs }: Subgraph): onnx.IGraphProto {
  const node = nodes.map(({ operator, inputs, outputs, attributes }) => {
    const [opType, domain] = operator.split(':').reverse();
    return {
      opType,
      domain,
      input: inputs.map((input) => input?.name ?? ''),
      output: outputs.map((output) => output.name),
      attribute: Object.entries(attributes).map(encodeAttribute),
    };
  });
  return { name: 'speechtree', node, input: inputs.map(describe), output: outputs.map(describe) };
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
  const initializer = [...graph.constants].map(([{ name, type, shape }, data]) => ({
    name,
    dataType: TYPE_CODES[type],
    dims: shape as number[],
    rawData: new Uint8Array(data.buffer, data.byteOffset, data.byteLength),
  }));
  return ModelProto.encode({
    irVersion: 9,
    opsetImport: [{ version: 18 }, { domain: 'com.microsoft', version: 1 }],
    graph: {
      ...encodeSubgraph({ nodes: neededFor(outputs, graph.root.nodes), inputs, outputs }),
      initializer,
    },
  }).finish();
}
