// Losses are weighted sums, so a weight of 0 hides padding and unknown labels.
import { equal, logSoftmax, multiply, softplus, subtract, total } from './arithmetic.js';
import type { Tensor } from './graph.js';
import { range, widthOf, withAxis } from './shaping.js';

/** `classes` and `weights` have the shape of `logits` without its last axis. */
export function crossEntropy(logits: Tensor, classes: Tensor, weights: Tensor): Tensor {
  const chosen = equal(withAxis(classes, -1), range(logits.graph, widthOf(logits)));
  return total(multiply(logSoftmax(logits), multiply(chosen, withAxis(multiply(weights, -1), -1))));
}

/** `targets` are probabilities. */
export function binaryCrossEntropy(logits: Tensor, targets: Tensor, weights: Tensor): Tensor {
  return total(multiply(subtract(softplus(logits), multiply(logits, targets)), weights));
}
