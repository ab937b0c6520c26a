// The graph under construction: its nodes, inputs, constants and parameters, and a tape for gradients.
import { seededRandom } from './random.js';
import { floats, type Values, type Weights } from './values.js';

/** A fixed size, or the name of one that the inputs give at run time. `a*b` is a product. */
export type Dim = number | string;
export type Shape = readonly Dim[];
export type ElementType = 'float32' | 'int32' | 'int64' | 'int8' | 'uint8' | 'bool';

export interface Tensor {
  readonly graph: Graph;
  readonly scope: Scope;
  readonly name: string;
  readonly type: ElementType;
  readonly shape: Shape;
  /** Whether it depends on a parameter that is being trained. */
  readonly learns: boolean;
}

export interface Subgraph {
  readonly nodes: readonly Node[];
  readonly inputs: readonly Tensor[];
  readonly outputs: readonly Tensor[];
}

export type Attribute = number | readonly number[] | string | { readonly float: number } | Subgraph;

export interface Node {
  /** An operator outside the standard set is written `domain:Name`. */
  readonly operator: string;
  readonly inputs: readonly (Tensor | null)[];
  readonly outputs: readonly Tensor[];
  readonly attributes: Readonly<Record<string, Attribute>>;
}

export interface TapeEntry {
  readonly inputs: readonly Tensor[];
  readonly outputs: readonly Tensor[];
  backward(outputGradients: readonly (Tensor | undefined)[]): readonly (Tensor | undefined)[];
}

/** The whole graph, or the body of a loop. */
export interface Scope {
  readonly nodes: Node[];
  readonly tape: TapeEntry[];
  /** A loop's products with a matrix from outside it. That matrix gets its gradient once, after the loop. */
  readonly products?: { readonly left: Tensor; readonly matrix: Tensor; readonly result: Tensor }[];
  /** Stands in for tensors that this scope cannot see. */
  readonly resolve?: (tensor: Tensor) => Tensor;
}

export interface Application {
  readonly shape: Shape;
  readonly type?: ElementType;
  readonly attributes?: Node['attributes'];
  /** For each leading input, its gradient from that of the output. */
  readonly gradients?: readonly ((gradient: Tensor) => Tensor)[];
}

/** A new parameter is `fill` everywhere, or uniform with this standard deviation. */
export type Initial = { readonly fill: number } | { readonly deviation: number };

/** The vectors that were read from an embedding table. */
export interface Lookup {
  readonly table: string;
  readonly ids: Tensor;
  readonly vectors: Tensor;
}

export interface TrainingSetting {
  readonly seed: number;
  readonly learns: (parameter: string) => boolean;
  /** Whether the runtime loops over an LSTM's steps, and finds their gradient, by itself. */
  readonly hasOwnLstm?: boolean;
  /** How many of a new parameter's first values the caller will fill in, so that they need not be drawn. */
  readonly knownCount?: (parameter: string, dims: readonly number[]) => number;
}

function firstValues(
  name: string,
  dims: readonly number[],
  initial: Initial,
  training: TrainingSetting,
): Values {
  const values = floats(...dims);
  const known = training.knownCount?.(name, dims) ?? 0;
  const random = seededRandom(training.seed, name);
  const draw =
    'fill' in initial ? () => initial.fill : () => (random() - 0.5) * 12 ** 0.5 * initial.deviation;
  for (let index = known; index < values.data.length; index++) values.data[index] = draw();
  return values;
}

export class Graph {
  readonly root: Scope = { nodes: [], tape: [] };
  readonly inputs = new Map<string, Tensor>();
  readonly constants = new Map<Tensor, ArrayBufferView>();
  /** Fed from the weights at each run. */
  readonly parameters = new Map<string, Tensor>();
  readonly lookups: Lookup[] = [];
  scope = this.root;
  recording = true;
  private readonly shared = new Map<string, Tensor>();
  private count = 0;

  /** In training, dropout is on and missing parameters are added to `weights`. */
  constructor(
    readonly weights: Weights,
    readonly training?: TrainingSetting,
  ) {}

  tensor(shape: Shape, type: ElementType = 'float32', learns = false): Tensor {
    return { graph: this, scope: this.scope, name: `t${this.count++}`, type, shape, learns };
  }

  input(name: string, shape: Shape, type: ElementType = 'float32'): Tensor {
    const input = this.inputs.get(name) ?? {
      graph: this,
      scope: this.root,
      name,
      type,
      shape,
      learns: false,
    };
    this.inputs.set(name, input);
    return input;
  }

  /** A parameter's stored values, checked against the shape that the model needs. */
  stored(name: string, dims: readonly number[], initial: Initial): Values {
    if (this.training && !this.weights.has(name))
      this.weights.set(name, firstValues(name, dims, initial, this.training));
    const values = this.weights.get(name);
    if (values?.dims.join() !== dims.join()) {
      throw new WeightError(
        `${name} should have the shape [${dims}], but ${values ? `has [${values.dims}]` : 'is missing'}`,
      );
    }
    return values;
  }

  parameter(name: string, dims: readonly number[], initial: Initial, type: ElementType = 'float32'): Tensor {
    this.stored(name, dims, initial);
    const learns = this.training?.learns(name) ?? false;
    const parameter = this.parameters.get(name) ?? {
      graph: this,
      scope: this.root,
      name: `weight:${name}`,
      type,
      shape: dims,
      learns,
    };
    this.parameters.set(name, parameter);
    return parameter;
  }

  isBuilt(key: string): boolean {
    return this.shared.has(key);
  }

  /** Builds a tensor once, outside any loop, however often it is asked for. */
  once(key: string, build: () => Tensor): Tensor {
    const tensor = this.shared.get(key) ?? this.within(this.root, build);
    this.shared.set(key, tensor);
    return tensor;
  }

  constant(data: ArrayBufferView, dims: readonly number[], type: ElementType = 'float32'): Tensor {
    const tensor = this.within(this.root, () => this.tensor(dims, type));
    this.constants.set(tensor, data);
    return tensor;
  }

  scalar(value: number, type: 'float32' | 'int32' = 'float32'): Tensor {
    const data = (type === 'float32' ? Float32Array : Int32Array).of(value);
    return this.once(`${type} ${value}`, () => this.constant(data, [], type));
  }

  /** Sizes or axes, as the list of integers that operators take. */
  sizes(shape: Shape): Tensor {
    return this.once(`sizes ${shape}`, () => {
      if (shape.every((dim) => typeof dim === 'number')) {
        return this.constant(BigInt64Array.from(shape, BigInt), [shape.length], 'int64');
      }
      if (shape.length === 1) return this.namedSize(String(shape[0]));
      const parts = shape.map((dim) => this.sizes([dim]));
      return this.apply('Concat', parts, { shape: [shape.length], attributes: { axis: 0 } });
    });
  }

  private namedSize(name: string): Tensor {
    const [first, ...rest] = name.split('*');
    if (rest.length > 0) {
      const factors = [first, rest.join('*')].map((factor) => this.sizes([Number(factor) || factor]));
      return this.apply('Mul', factors, { shape: [1] });
    }
    const source = [...this.inputs.values()].find((input) => input.shape.includes(name));
    if (!source) throw new Error(`no input has the dimension ${name}`);
    const start = source.shape.indexOf(name);
    return this.apply('Shape', [source], {
      shape: [1],
      type: 'int64',
      attributes: { start, end: start + 1 },
    });
  }

  within<Result>(scope: Scope, build: () => Result): Result {
    const outer = this.scope;
    this.scope = scope;
    const result = build();
    this.scope = outer;
    return result;
  }

  learnsFrom(inputs: readonly (Tensor | null)[]): boolean {
    return this.recording && inputs.some((input) => input?.learns);
  }

  addNode(node: Node): void {
    const { resolve, nodes } = this.scope;
    nodes.push(resolve ? { ...node, inputs: node.inputs.map((input) => input && resolve(input)) } : node);
  }

  /** Adds an operator with one output, whose type is by default that of the first input. */
  apply(operator: string, inputs: readonly (Tensor | null)[], application: Application): Tensor {
    const { shape, type = inputs[0]?.type, attributes = {}, gradients = [] } = application;
    const sources = inputs.slice(0, gradients.length) as Tensor[];
    const output = this.tensor(shape, type, this.learnsFrom(sources));
    this.addNode({ operator, inputs, outputs: [output], attributes });
    if (output.learns) {
      const backward: TapeEntry['backward'] = ([gradient]) =>
        sources.map((source, index) => (gradient && source.learns ? gradients[index](gradient) : undefined));
      this.scope.tape.push({ inputs: sources, outputs: [output], backward });
    }
    return output;
  }
}

/** The weights do not fit the model that reads them. */
export class WeightError extends Error {}
