import { add, maskPenalty, matmul, multiply, sigmoid, tanh } from './arithmetic.js';
import { fusedLstm, type LstmOptions } from './fused-lstm.js';
import type { Tensor } from './graph.js';
import { linear } from './layers.js';
import { isQuantised } from './quantise.js';
import { scan } from './scan.js';
import { concat, reshape, reverse, split, swapAxes, transpose, widthOf, withAxis, zeros } from './shaping.js';

/** One step, from the sums for the input, output and forget gates and the candidate. Gives [hidden, cell]. */
export function lstmCell(sums: Tensor, cell: Tensor): [Tensor, Tensor] {
  const size = widthOf(cell);
  const [gates, candidate] = split(sums, [3 * size, size]);
  const [input, output, forget] = split(sigmoid(gates), [size, size, size]);
  const nextCell = add(multiply(forget, cell), multiply(input, tanh(candidate)));
  return [multiply(output, tanh(nextCell)), nextCell];
}

/** The hidden states, from the input's part of the sums: [length, directions, batch, 4 × size]. */
function recur(inputSums: Tensor, recurrent: Tensor): Tensor {
  const { graph } = inputSums;
  const shape = inputSums.shape.with(-1, recurrent.shape[1]);
  if (graph.training?.hasOwnLstm) {
    const inputs = [inputSums, recurrent];
    const outputs = [graph.tensor(shape, 'float32', graph.learnsFrom(inputs))];
    graph.addNode({ operator: 'speechtree:Recur', inputs, outputs, attributes: {} });
    graph.scope.tape.push({ inputs, outputs, backward: () => [] });
    return outputs[0];
  }
  const start = zeros(graph, shape.slice(1));
  return scan([start, start], [inputSums], ([hidden, cell], [sums]) => {
    const states = lstmCell(add(sums, matmul(hidden, recurrent)), cell);
    return { states, outputs: [states[0]] };
  })[0];
}

/** [batch, length, width] to [batch, length, directions × size]. */
export function lstm(x: Tensor, name: string, options: LstmOptions): Tensor {
  const { graph } = x;
  const { size, directions, mask } = options;
  if (isQuantised(graph.weights, `${name}/${directions[0]}/matrix`)) return fusedLstm(x, name, options);
  const [batch, length] = x.shape;
  const inOrder = (sequence: Tensor, index: number): Tensor =>
    directions[index] === 'backward' ? reverse(sequence, 0) : sequence;

  // Shut gates keep the state at zero until the backward direction reaches the last real step.
  const shut = maskPenalty(withAxis(swapAxes(mask, 0, 1), -1));
  const steps = swapAxes(x, 0, 1);
  const inputSums = directions.map((direction, index) =>
    withAxis(inOrder(add(linear(steps, `${name}/${direction}`, 4 * size), shut), index), 1),
  );
  const matrices = directions.map((direction) =>
    withAxis(
      graph.parameter(`${name}/${direction}/recurrent/matrix`, [size, 4 * size], {
        deviation: 0.5 * size ** -0.5,
      }),
      0,
    ),
  );
  const outputs = recur(concat(inputSums, 1), concat(matrices, 0));
  const aligned = concat(
    split(
      outputs,
      directions.map(() => 1),
      1,
    ).map(inOrder),
    1,
  );
  return reshape(transpose(aligned, [2, 0, 1, 3]), [batch, length, directions.length * size]);
}
