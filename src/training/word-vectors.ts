// Starts word embeddings from a pretrained model's. Training learns a projection of the fixed vectors beside
// each embedding, and saving adds the two, so rare and unseen words gain at no cost in use.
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

/** Weights that compute the same without the pretrained vectors. */
export async function foldWordVectors(
  weights: Weights,
  encoders: readonly EncoderSetting[],
): Promise<Weights> {
  if (!weights.has(`${WORD_VECTORS}/table`)) return weights;
  const folded = new Map([...weights].filter(([name]) => !name.startsWith(`${WORD_VECTORS}/`)));
  for (const setting of encoders.filter(({ bert }) => !bert)) {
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
