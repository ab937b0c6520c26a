import { add } from './arithmetic.js';
import type { TapeEntry, Tensor } from './graph.js';

/** Walks a tape backwards from the seeded gradients, and gives that of every tensor reached. */
export function backpropagate(
  tape: readonly TapeEntry[],
  seeds: Iterable<readonly [Tensor, Tensor]>,
): Map<Tensor, Tensor> {
  const gradients = new Map<Tensor, Tensor>();
  const accumulate = (tensor: Tensor, gradient: Tensor | undefined): void => {
    if (!gradient || !tensor.learns) return;
    const earlier = gradients.get(tensor);
    gradients.set(tensor, earlier ? add(earlier, gradient) : gradient);
  };
  for (const [tensor, gradient] of seeds) accumulate(tensor, gradient);
  for (const { inputs, outputs, backward } of tape.toReversed()) {
    const incoming = outputs.map((output) => gradients.get(output));
    if (incoming.some(Boolean))
      backward(incoming).forEach((gradient, index) => accumulate(inputs[index], gradient));
  }
  return gradients;
}

/** The gradient of a scalar for every tensor that it depends on and that learns. */
export function allGradientsOf(loss: Tensor): Map<Tensor, Tensor> {
  const { graph } = loss;
  graph.recording = false;
  return backpropagate(graph.root.tape, [[loss, graph.scalar(1)]]);
}

/** Those of the parameters, by name. */
export function gradientsOf(loss: Tensor, gradients = allGradientsOf(loss)): Map<string, Tensor> {
  return new Map(
    [...loss.graph.parameters].flatMap(([name, parameter]) => {
      const gradient = gradients.get(parameter);
      return gradient ? [[name, gradient]] : [];
    }),
  );
}
