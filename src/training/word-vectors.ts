// Starts word embeddings from a pretrained model's. Training learns a projection of the fixed vectors beside
// each embedding, and saving adds the two, so rare and unseen words gain at no cost in use.
import chunk from 'lodash-es/chunk.js';
import { matmul } from '../core/tensor/arithmetic.js';
import { gatherRows, swapAxes } from '../core/tensor/shaping.js';
import type { Neighbours } from './augmentation/material.js';
import { BERT } from '../core/model/bert.js';
import type { PretrainedBert } from './bert-import.js';
import { embedWords, WORD_VECTORS, type EncoderSetting } from '../core/model/encoder.js';
import { WordPieces } from '../core/model/word-pieces.js';
import { compile } from '../core/tensor/program.js';
import { floats, type Values, type Weights } from '../core/tensor/values.js';

/** The pieces that are words by themselves, commonest first. */
export function wholeWords({ config }: PretrainedBert): string[] {
  const { vocab } = config.tokenizer.model as { vocab: Record<string, number> };
  return Object.keys(vocab).filter((piece) => /^[a-z]{2,}$/.test(piece));
}

/** Each word's mean piece, centred on the vocabulary's mean and scaled to unit variance. */
export function wordVectors({ config, weights, width }: PretrainedBert, words: readonly string[]): Values {
  const pieces = new WordPieces(config);
  const table = (weights.get(`${BERT}/pieces/table`) as Values).data;
  const vectors = floats(words.length, width);
  const centre = new Float64Array(width);
  const rows = words.map((word, id) => {
    const row = vectors.data.subarray(id * width, (id + 1) * width);
    const ids = pieces.piecesOf(word);
    for (const piece of ids)
      for (let column = 0; column < width; column++)
        row[column] += table[piece * width + column] / ids.length;
    row.forEach((value, column) => (centre[column] += value / words.length));
    return row;
  });
  for (const row of rows) {
    const deviation =
      Math.sqrt(row.reduce((sum, value, column) => sum + (value - centre[column]) ** 2, 0) / width) || 1;
    row.forEach((value, column) => (row[column] = (value - centre[column]) / deviation));
  }
  return vectors;
}

/** As a cosine. */
const LEAST_LIKENESS = 0.25;
const NEIGHBOURS = 24;
const NEIGHBOUR_WORDS = 12_000;

/** Each word's nearest among the commonest, other forms of the same word aside. */
export async function neighboursBy(
  { dims: [, width], data }: Values,
  vocabulary: readonly string[],
): Promise<Neighbours> {
  const words = vocabulary.slice(0, NEIGHBOUR_WORDS);
  const program = await compile(new Map(), (graph) => {
    const table = graph.constant(data.subarray(0, words.length * width), [words.length, width]);
    const some = gatherRows(table, graph.input('ids', ['words'], 'int32'));
    return { likeness: matmul(some, swapAxes(table, 0, 1)) };
  });
  const found = new Map<string, string[]>();
  for (const ids of chunk([...words.keys()], 500)) {
    const { likeness } = await program.run({ ids: { dims: [ids.length], data: Int32Array.from(ids) } });
    ids.forEach((id, row) => {
      const scores = likeness.data.subarray(row * words.length, (row + 1) * words.length);
      const near: number[] = [];
      for (let other = 0; other < scores.length; other++)
        if (scores[other] > LEAST_LIKENESS * width && words[other].slice(0, 4) !== words[id].slice(0, 4))
          near.push(other);
      found.set(
        words[id],
        near
          .sort((a, b) => scores[b] - scores[a])
          .slice(0, NEIGHBOURS)
          .map((other) => words[other]),
      );
    });
  }
  return (word) => found.get(word) ?? [];
}

/** Weights that compute the same without the pretrained vectors. */
export async function foldWordVectors(
  weights: Weights,
  encoders: readonly EncoderSetting[],
): Promise<Weights> {
  if (!weights.has(`${WORD_VECTORS}/table`)) return weights;
  const folded = new Map([...weights].filter(([name]) => !name.startsWith(`${WORD_VECTORS}/`)));
  for (const setting of encoders.filter(({ name }) => weights.has(`${WORD_VECTORS}/${name}/matrix`))) {
    const program = await compile(weights, (graph) => ({
      table: embedWords(graph.input('ids', ['words'], 'int32'), setting),
    }));
    const ids = {
      dims: [setting.vocabularySize],
      data: Int32Array.from({ length: setting.vocabularySize }, (_, id) => id),
    };
    folded.set(`${setting.name}/words/table`, (await program.run({ ids })).table);
  }
  return folded;
}
