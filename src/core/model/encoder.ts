// From each token's word, spelling, cues and contour to its state in context.
import { CONTOUR_CHANNELS, CONTOUR_FRAMES } from './features/contour.js';
import { CUE_BOUND } from './features/cue.js';
import { cueWidth } from './features/features.js';
import { AFFIX_ROWS, AFFIXES_PER_WORD } from './features/spelling.js';
import { add, clip, multiply, standardise } from '../tensor/arithmetic.js';
import type { Graph, Tensor } from '../tensor/graph.js';
import { dropout, embed, linear } from '../tensor/layers.js';
import { lstm } from '../tensor/lstm.js';
import { concat, gatherRows, reshape, widthOf } from '../tensor/shaping.js';
import { bert } from './bert.js';
import type { BertConfig, EncoderConfig } from './config.js';
import { contourCnn } from './contour-cnn.js';

/** States are clipped to ± this, so that int8 layers can read them at a fixed scale. */
export const STATE_BOUND = 4;

/** Pretrained word vectors. They are among the weights during training only, and then join the embeddings. */
export const WORD_VECTORS = 'vectors';

/** With pretrained vectors, only the commonest words also learn one of their own: the rest are seen too seldom. */
const LEARNT_WORDS = 8000;

const AFFIX_WIDTH = 24;
export const TOKENS = ['batch', 'length'] as const;

export interface EncoderSetting {
  /** Its parameters are named under this. */
  readonly name: string;
  readonly config: EncoderConfig;
  readonly vocabularySize: number;
  readonly bert?: BertConfig;
  readonly hasAudio: boolean;
}

export function contourName(encoderName: string): string {
  return `${encoderName}/contour`;
}

export function stateWidth({ kind, units, width }: EncoderConfig): number {
  return kind === 'reversed' ? units : width;
}

function bounded(x: Tensor): Tensor {
  return clip(x, -STATE_BOUND, STATE_BOUND);
}

export function embedWords(
  words: Tensor,
  { name, config: { width }, vocabularySize: rows }: EncoderSetting,
): Tensor {
  const vectors = words.graph.weights.get(`${WORD_VECTORS}/table`);
  // An encoder that an earlier run finished has a row for every word.
  const isFolded =
    words.graph.weights.get(`${name}/words/table`)?.dims[0] === rows &&
    !words.graph.weights.has(`${WORD_VECTORS}/${name}/matrix`);
  if (!vectors || isFolded) return embed(words, `${name}/words`, { rows, width });
  const pretrained = embed(words, WORD_VECTORS, { rows, width: vectors.dims[1] });
  const projected = linear(pretrained, `${WORD_VECTORS}/${name}`, width, {
    deviation: 0.3 * vectors.dims[1] ** -0.5,
  });
  const learnt = { rows: Math.min(rows, LEARNT_WORDS), width, deviation: 0.02 };
  return add(embed(clip(words, 0, learnt.rows - 1), `${name}/words`, learnt), projected);
}

/** Everything but the word itself, as vectors to be added to it. */
function evidence(
  graph: Graph,
  { name, config: { features, width, dropout: rate }, bert, hasAudio }: EncoderSetting,
): Tensor[] {
  const vectors: Tensor[] = [];
  if (cueWidth(features) > 0) {
    const parts = [graph.input('cues', [...TOKENS, cueWidth(features)])];
    if (features.includes('spelling')) {
      const ids = graph.input('affixes', [...TOKENS, AFFIXES_PER_WORD], 'int32');
      const affixes = embed(ids, `${name}/affixes`, { rows: AFFIX_ROWS, width: AFFIX_WIDTH, deviation: 0.1 });
      parts.push(clip(reshape(affixes, [...TOKENS, AFFIXES_PER_WORD * AFFIX_WIDTH]), -CUE_BOUND, CUE_BOUND));
    }
    // At first, a pretrained encoder must see its input as it learnt it.
    vectors.push(
      linear(concat(parts), `${name}/cues`, width, { bound: CUE_BOUND, deviation: bert ? 0 : undefined }),
    );
  }
  if (hasAudio) {
    const filtered = contourCnn(
      graph.input('contours', [...TOKENS, CONTOUR_CHANNELS, CONTOUR_FRAMES]),
      contourName(name),
    );
    const projected = linear(dropout(filtered, rate), `${contourName(name)}/output`, width, { deviation: 0 });
    vectors.push(multiply(projected, graph.input('heard', [...TOKENS, 1])));
  }
  return vectors;
}

function tokenVectors(graph: Graph, setting: EncoderSetting): Tensor {
  const extras = evidence(graph, setting);
  if (!setting.bert) return extras.reduce(add, embedWords(graph.input('words', TOKENS, 'int32'), setting));
  const owners = graph.input('pieceTokens', ['batch', 'pieces'], 'int32');
  const extra = extras.length > 0 ? gatherRows(extras.reduce(add), owners) : undefined;
  const pieces = bert(graph, setting.bert, setting.config.width, extra);
  return extras.reduce(add, gatherRows(pieces, graph.input('firstPieces', TOKENS, 'int32')));
}

/** Gives [batch, length, stateWidth], within ± STATE_BOUND. */
export function encode(graph: Graph, setting: EncoderSetting): Tensor {
  const { kind, layers, units, bottleneck, dropout: rate } = setting.config;
  const common = { size: units, mask: graph.input('mask', TOKENS), bound: STATE_BOUND };
  let x = dropout(tokenVectors(graph, setting), rate);
  for (let layer = 0; layer < layers; layer++) {
    const name = `${setting.name}/${layer}`;
    if (kind === 'reversed') {
      x = dropout(lstm(bounded(x), name, { ...common, directions: ['backward'] }), rate);
      continue;
    }
    let input = bounded(standardise(x));
    if (bottleneck) input = bounded(linear(input, `${name}/narrow`, bottleneck, { bound: STATE_BOUND }));
    const output = dropout(lstm(input, name, { ...common, directions: ['forward', 'backward'] }), rate);
    x = add(
      x,
      widthOf(output) === widthOf(x) ? output : linear(output, `${name}/merge`, widthOf(x), { bound: 1 }),
    );
  }
  return kind === 'reversed' ? x : bounded(standardise(x));
}
