// The encoder layer that BERT and wav2vec 2.0 share: normalisation comes after each residual sum.
import { add, gelu, maskPenalty, matmul, multiply, softmax } from '../tensor/arithmetic.js';
import type { Tensor } from '../tensor/graph.js';
import { dropout, layerNorm, linear } from '../tensor/layers.js';
import { reshape, transpose, widthOf } from '../tensor/shaping.js';

export interface TransformerOptions {
  readonly heads: number;
  readonly feedForwardSize: number;
  readonly epsilon: number;
  readonly dropout?: number;
  /** [batch, length]: 1 for real positions and 0 for padding. */
  readonly mask?: Tensor;
}

function selfAttention(x: Tensor, name: string, { heads, mask }: TransformerOptions): Tensor {
  const [batch, length] = x.shape;
  const headSize = widthOf(x) / heads;
  const project = (part: string, order: number[]): Tensor =>
    transpose(reshape(linear(x, `${name}/${part}`, widthOf(x)), [batch, length, heads, headSize]), order);
  const scores = matmul(
    multiply(project('query', [0, 2, 1, 3]), headSize ** -0.5),
    project('key', [0, 2, 3, 1]),
  );
  const attention = softmax(mask ? add(scores, reshape(maskPenalty(mask), [batch, 1, 1, length])) : scores);
  const mixed = transpose(matmul(attention, project('value', [0, 2, 1, 3])), [0, 2, 1, 3]);
  return linear(reshape(mixed, x.shape), `${name}/output`, widthOf(x));
}

/** Linear layers: `query`, `key`, `value`, `output`, `expand`, `contract`. Norms: `attentionNorm`, `outputNorm`. */
export function transformerLayer(x: Tensor, name: string, options: TransformerOptions): Tensor {
  const merge = (input: Tensor, change: Tensor, norm: string): Tensor =>
    layerNorm(add(input, dropout(change, options.dropout ?? 0)), `${name}/${norm}`, options.epsilon);
  const attended = merge(x, selfAttention(x, name, options), 'attentionNorm');
  const expanded = gelu(linear(attended, `${name}/expand`, options.feedForwardSize));
  return merge(attended, linear(expanded, `${name}/contract`, widthOf(x)), 'outputNorm');
}
