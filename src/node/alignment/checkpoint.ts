// A published wav2vec 2.0 checkpoint, with its weights under our names and its matrices in int8.
import { z } from 'zod';
import { checked } from '../../core/checked-json.js';
import { InputError } from '../../core/input-error.js';
import { pretrainedFile, pretrainedJson, transposed } from '../hub.js';
import { quantise } from '../../core/tensor/quantise.js';
import { streamSafetensors } from '../safetensors-stream.js';
import { floats, type Values, type Weights } from '../../core/tensor/values.js';

const size = z.int().positive();
const exactly = (...values: number[]): z.ZodType<number[]> =>
  z.array(z.number()).refine((given) => given.join() === values.join(), `expected ${values}`);

const configSchema = z.object({
  feat_extract_norm: z.literal('group'),
  do_stable_layer_norm: z.literal(false),
  conv_bias: z.literal(false),
  conv_kernel: exactly(10, 3, 3, 3, 3, 2, 2),
  conv_stride: exactly(5, 2, 2, 2, 2, 2, 2),
  conv_dim: z.array(size).length(7),
  hidden_size: size,
  intermediate_size: size,
  num_attention_heads: size,
  num_hidden_layers: size,
  num_conv_pos_embeddings: size,
  num_conv_pos_embedding_groups: size,
  vocab_size: size,
  pad_token_id: z.int().nonnegative(),
});

/** The last layers mend the spelling, which is known here. Word times are as good without them. */
const USED_LAYER_SHARE = 0.75;

export type Wav2Vec2Config = z.infer<typeof configSchema>;

export interface Checkpoint {
  readonly config: Wav2Vec2Config;
  /** The number of each symbol. */
  readonly symbols: Readonly<Record<string, number>>;
  readonly weights: Weights;
}

const MODULE_NAMES: readonly (readonly [RegExp, string])[] = [
  [/conv_layers\.0\.layer_norm$/, 'groupNorm'],
  [/conv_layers\.(\d+)\.conv$/, 'convolution$1'],
  [/feature_projection\.layer_norm$/, 'featureNorm'],
  [/feature_projection\.projection$/, 'projection'],
  [/pos_conv_embed\.conv(\.parametrizations\.weight)?$/, 'positions'],
  [/encoder\.layer_norm$/, 'inputNorm'],
  [/\.layers\.(\d+)\.attention\.q_proj$/, 'layer$1/query'],
  [/\.layers\.(\d+)\.attention\.k_proj$/, 'layer$1/key'],
  [/\.layers\.(\d+)\.attention\.v_proj$/, 'layer$1/value'],
  [/\.layers\.(\d+)\.attention\.out_proj$/, 'layer$1/output'],
  [/\.layers\.(\d+)\.layer_norm$/, 'layer$1/attentionNorm'],
  [/\.layers\.(\d+)\.feed_forward\.intermediate_dense$/, 'layer$1/expand'],
  [/\.layers\.(\d+)\.feed_forward\.output_dense$/, 'layer$1/contract'],
  [/\.layers\.(\d+)\.final_layer_norm$/, 'layer$1/outputNorm'],
  [/^lm_head$/, 'letters'],
];

/** From filters [outputs, inputs, width] to the matrix of a linear layer over patches. */
function patchMatrix({ dims: [outputs, inputs, width], data }: Values): Values {
  const matrix = floats(width * inputs, outputs);
  for (let output = 0, from = 0; output < outputs; output++)
    for (let input = 0; input < inputs; input++)
      for (let tap = 0; tap < width; tap++)
        matrix.data[(tap * inputs + input) * outputs + output] = data[from++];
  return matrix;
}

function renamed(name: string, values: Values): [string, Values][] {
  const dot = name.lastIndexOf('.');
  const [theirs, kind] = [name.slice(0, dot), name.slice(dot + 1)];
  const [pattern, replacement = ''] = MODULE_NAMES.find(([known]) => known.test(theirs)) ?? [];
  const ours = pattern?.exec(theirs)?.[0].replace(pattern, replacement);
  if (!ours) return [];
  if (kind === 'bias') return [[`${ours}/bias`, values]];
  if (ours === 'positions') return [[`positions/${/_g$|0$/.test(kind) ? 'lengths' : 'directions'}`, values]];
  if (ours.endsWith('Norm')) return [[`${ours}/gain`, values]];
  if (ours === 'convolution0') return [[`${ours}/filters`, values]];
  if (values.dims.length === 2) return [[`${ours}/matrix`, transposed(values)]];
  return [
    [`${ours}/matrix`, patchMatrix(values)],
    [`${ours}/bias`, floats(values.dims[0])],
  ];
}

/** Weight normalisation: the filters' values at each tap are scaled to the stored length. */
function scaledToLengths({ dims, data }: Values, lengths: Values): Values {
  const width = dims[2];
  const squares = new Float64Array(width);
  for (let index = 0; index < data.length; index++) squares[index % width] += data[index] ** 2;
  const scales = squares.map((sum, tap) => lengths.data[tap] / Math.sqrt(sum));
  for (let index = 0; index < data.length; index++) data[index] *= scales[index % width];
  return { dims, data };
}

/** `source` is a folder or a name on the hub. `onBytes` follows the download of the weights, if there is one. */
export async function readCheckpoint(
  source: string,
  onBytes?: (done: number, total: number) => void,
): Promise<Checkpoint> {
  const config = checked<Wav2Vec2Config>(
    configSchema,
    await pretrainedJson(source, 'config.json'),
    { file: source },
    ({ message }) => `not a model like wav2vec2-base (${message})`,
  );
  const symbols = await pretrainedJson<Record<string, number>>(source, 'vocab.json');
  const weights: Weights = new Map();
  const file = await pretrainedFile(source, 'model.safetensors', onBytes);
  const layers = Math.ceil(USED_LAYER_SHARE * config.num_hidden_layers);
  for await (const [name, values] of streamSafetensors(file)) {
    if (Number(/\.layers\.(\d+)\./.exec(name)?.[1]) >= layers) continue;
    for (const entry of quantise(new Map(renamed(name, values)))) weights.set(...entry);
  }

  const [directions, lengths] = [weights.get('positions/directions'), weights.get('positions/lengths')];
  if (!directions || !lengths || !weights.has('convolution0/filters') || !weights.has('letters/matrix'))
    throw new InputError('the weights are not those of wav2vec 2.0 with a CTC head', { file });
  weights.set('positions/filters', scaledToLengths(directions, lengths));
  return { config: { ...config, num_hidden_layers: layers }, symbols, weights };
}
