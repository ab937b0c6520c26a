// Tran et al.'s CNN over F0 and energy: filters of three widths, max-pooled over time.
import { add, convolve, max, relu } from '../tensor/arithmetic.js';
import type { Tensor } from '../tensor/graph.js';
import { concat, productOf, reshape } from '../tensor/shaping.js';

const FILTER_WIDTHS = [10, 25, 50];
const FILTERS_PER_WIDTH = 32;

/** […, channels, frames] to […, filters]. */
export function contourCnn(contours: Tensor, name: string): Tensor {
  const { graph } = contours;
  const leading = contours.shape.slice(0, -2);
  const [channels, frames] = contours.shape.slice(-2) as number[];
  const signals = reshape(contours, [productOf(leading), channels, frames]);
  const pooled = FILTER_WIDTHS.map((width) => {
    const filters = graph.parameter(`${name}/${width}/filters`, [FILTERS_PER_WIDTH, channels, width], {
      deviation: 0.5 * (channels * width) ** -0.5,
    });
    const bias = graph.parameter(`${name}/${width}/bias`, [FILTERS_PER_WIDTH], { fill: 0 });
    return relu(add(reshape(max(convolve(signals, filters), -1), [...leading, FILTERS_PER_WIDTH]), bias));
  });
  return concat(pooled);
}
