// A graph as the bytes of an ONNX model.
import proto, { type onnx } from 'onnx-proto';
import type { Attribute, Graph, Subgraph, Tensor } from './graph.js';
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
    graph: { ...encodeSubgraph({ nodes: graph.root.nodes, inputs, outputs }), initializer },
  }).finish();
}
