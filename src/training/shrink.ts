// Takes layers out of a trained encoder. Those that stay learn to give the states that all of them gave.
import { InputError } from '../core/input-error.js';
import type { ModelConfig } from '../core/model/config.js';
import { encode, TOKENS, type EncoderSetting } from '../core/model/encoder.js';
import type { EncoderName } from '../core/model/inputs.js';
import { multiply, subtract, total } from '../core/tensor/arithmetic.js';
import type { Graph, Tensor } from '../core/tensor/graph.js';
import { widthOf, withAxis } from '../core/tensor/shaping.js';
import type { Values, Weights } from '../core/tensor/values.js';
import type { SavedModel } from '../core/model/model-file.js';

/** During training, the encoder as it was stays among the weights, frozen, under this name. */
export const ORIGINAL = 'original';

export interface Shrinking {
  readonly encoder: EncoderName;
  /** The layers that stay, counted from 0. */
  readonly keep: readonly number[];
  /** The weight of the states' mean squared difference, beside the usual loss. */
  readonly imitation: number;
}

const layerOf = (name: string, encoder: string): number | undefined => {
  const found = new RegExp(`^${encoder}/(\\d+)/`).exec(name);
  return found ? Number(found[1]) : undefined;
};

/** The model with only the layers that stay. */
export function shrunk(
  { config, weights }: SavedModel<ModelConfig>,
  { encoder, keep }: Shrinking,
): SavedModel<ModelConfig> {
  const key = encoder === 'parser' ? 'encoder' : 'segmenter';
  const whole = config.architecture[key];
  if (whole?.kind !== 'residual' || keep.some((layer) => layer >= whole.layers))
    throw new InputError(`the model has no residual ${encoder} with these layers`, { place: 'shrink' });
  const kept = [...weights].flatMap(([name, values]): [string, Values][] => {
    const layer = layerOf(name, encoder);
    if (layer === undefined) return [[name, values]];
    return keep.includes(layer) ? [[name.replace(`/${layer}/`, `/${keep.indexOf(layer)}/`), values]] : [];
  });
  const architecture = { ...config.architecture, [key]: { ...whole, layers: keep.length } };
  return { config: { ...config, architecture }, weights: new Map(kept) };
}

export function originalWeights(weights: Weights, { encoder }: Shrinking): Weights {
  const own = [...weights].filter(([name]) => name.startsWith(`${encoder}/`));
  return new Map(own.map(([name, values]) => [name.replace(encoder, ORIGINAL), values]));
}

/** What the encoder gave before it was shrunk. */
export function originalStates(graph: Graph, setting: EncoderSetting): Tensor {
  const layers = 1 + Math.max(...[...graph.weights.keys()].map((name) => layerOf(name, ORIGINAL) ?? -1));
  return encode(graph, { ...setting, name: ORIGINAL, config: { ...setting.config, layers, dropout: 0 } });
}

export function imitationLoss(states: Tensor, original: Tensor, { imitation }: Shrinking): Tensor {
  const difference = multiply(subtract(states, original), withAxis(states.graph.input('mask', TOKENS), -1));
  return multiply(total(multiply(difference, difference)), imitation / widthOf(states));
}
