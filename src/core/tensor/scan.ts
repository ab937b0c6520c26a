// A loop over the first axis, and its gradient: a second loop that runs the other way.
import { add, matrixGradient } from './arithmetic.js';
import { backpropagate } from './gradients.js';
import type { Dim, Graph, Node, Scope, Tensor } from './graph.js';
import { productOf, reshape, transpose, zeros } from './shaping.js';

export interface Step {
  readonly states: readonly Tensor[];
  readonly outputs: readonly Tensor[];
}

/** A loop's node, kept open so that the backward pass can ask for more of its values. */
class Loop {
  readonly scope: Scope;
  readonly states: Tensor[];
  readonly finalStates: Tensor[] = [];
  private readonly slices: Tensor[] = [];
  private readonly inputs: Tensor[];
  private readonly outputs: Tensor[] = [];
  private readonly bodyOutputs: Tensor[] = [];
  private readonly outputDirections: number[] = [];
  private readonly collected = new Map<Tensor, Tensor>();

  constructor(
    private readonly graph: Graph,
    initial: readonly Tensor[],
    private readonly steps: Dim,
    private readonly forward?: Loop,
  ) {
    const borrowed = new Map<Tensor, Tensor>();
    const resolve = (tensor: Tensor): Tensor => {
      if (tensor.scope !== forward?.scope) return tensor;
      const slice = borrowed.get(tensor) ?? this.iterate(forward.collect(tensor));
      borrowed.set(tensor, slice);
      return slice;
    };
    this.scope = { nodes: [], tape: [], products: [], resolve };
    this.inputs = [...initial];
    this.states = initial.map((state) =>
      this.inside(() => graph.tensor(state.shape, state.type, this.learns)),
    );
  }

  private get learns(): boolean {
    return this.graph.recording && this.graph.training !== undefined;
  }

  inside<Result>(build: () => Result): Result {
    return this.graph.within(this.scope, build);
  }

  /** The current step's slice of a sequence. */
  iterate(sequence: Tensor): Tensor {
    const slice = this.inside(() =>
      this.graph.tensor(sequence.shape.slice(1), sequence.type, sequence.learns),
    );
    this.inputs.push(sequence);
    this.slices.push(slice);
    return slice;
  }

  private expose(tensor: Tensor, shape: Tensor['shape']): Tensor {
    const { graph } = this;
    this.bodyOutputs.push(this.inside(() => graph.apply('Identity', [tensor], { shape: tensor.shape })));
    const output = graph.within(graph.root, () => graph.tensor(shape, tensor.type, this.learns));
    this.outputs.push(output);
    return output;
  }

  /** Names the states of the next step. This comes before any `collect`. */
  carry(states: readonly Tensor[]): void {
    this.finalStates.push(...states.map((state) => this.expose(state, state.shape)));
  }

  /** The sequence of a tensor's values over the steps. */
  collect(tensor: Tensor): Tensor {
    const known = this.collected.get(tensor);
    if (known) return known;
    this.outputDirections.push(this.forward ? 1 : 0);
    const sequence = this.expose(tensor, [this.steps, ...tensor.shape]);
    this.collected.set(tensor, sequence);
    return sequence;
  }

  node(): Node {
    const body = {
      nodes: this.scope.nodes,
      inputs: [...this.states, ...this.slices],
      outputs: this.bodyOutputs,
    };
    const directions = {
      scan_input_directions: this.slices.map(() => (this.forward ? 1 : 0)),
      scan_output_directions: this.outputDirections,
    };
    const attributes = { body, num_scan_inputs: this.slices.length, ...directions };
    return { operator: 'Scan', inputs: this.inputs, outputs: this.outputs, attributes };
  }
}

/** [steps, ...batch, rows, width] as [...batch, steps × rows, width], for a matrix that has those batch axes. */
function stepsAsRows(sequence: Tensor, matrix: Tensor): Tensor {
  if (matrix.shape.length === 2) return sequence;
  const [steps, ...rest] = sequence.shape;
  const order = [...rest.keys()].map((axis) => axis + 1).toSpliced(-2, 0, 0);
  const rows = productOf([steps, rest[rest.length - 2]]);
  return reshape(transpose(sequence, order), rest.with(-2, rows));
}

/** Runs `body` along the first axis of `sequences`, and stacks its outputs. Loops do not nest. */
export function scan(
  initial: readonly Tensor[],
  sequences: readonly Tensor[],
  body: (states: readonly Tensor[], slices: readonly Tensor[]) => Step,
): Tensor[] {
  const { graph, shape } = sequences[0];
  const loop = new Loop(graph, initial, shape[0]);
  const slices = sequences.map((sequence) => loop.iterate(sequence));
  const step = loop.inside(() => body(loop.states, slices));
  loop.carry(step.states);
  const outputs = step.outputs.map((output) => loop.collect(output));
  graph.addNode(loop.node());

  const used = new Set(loop.scope.tape.flatMap((entry) => entry.inputs));
  const captured = [...used].filter((tensor) => tensor.learns && tensor.scope !== loop.scope);
  const products = loop.scope.products ?? [];

  const backward = (outputGradients: readonly (Tensor | undefined)[]): (Tensor | undefined)[] => {
    const carried = [...initial, ...captured].map((tensor) => zeros(graph, tensor.shape));
    const reverse = new Loop(graph, carried, shape[0], loop);
    const seeds = step.states.map((state, index) => [state, reverse.states[index]] as const);
    outputGradients.forEach(
      (gradient, index) => gradient && seeds.push([step.outputs[index], reverse.iterate(gradient)]),
    );
    const gradients = reverse.inside(() => backpropagate(loop.scope.tape, seeds));
    const gradientOf = (tensor: Tensor): Tensor => gradients.get(tensor) ?? zeros(graph, tensor.shape);
    const totals = captured.map((tensor, index) =>
      reverse.inside(() => add(reverse.states[initial.length + index], gradientOf(tensor))),
    );
    reverse.carry([...loop.states.map(gradientOf), ...totals]);
    const sequenceGradients = slices.map((slice) =>
      slice.learns ? reverse.collect(gradientOf(slice)) : undefined,
    );
    const factors = products.map(({ left, result }) => [
      loop.collect(left),
      reverse.collect(gradientOf(result)),
    ]);
    graph.addNode(reverse.node());
    const matrixGradients = products.map(({ matrix }, index) => {
      const [left, gradient] = factors[index].map((sequence) => stepsAsRows(sequence, matrix));
      return matrixGradient(left, matrix, gradient);
    });
    return [...reverse.finalStates, ...sequenceGradients, ...matrixGradients];
  };
  const inputs = [...initial, ...captured, ...sequences, ...products.map(({ matrix }) => matrix)];
  graph.scope.tape.push({ inputs, outputs, backward });
  return outputs;
}
