// BERT over word pieces.
import { add, clip } from '../tensor/arithmetic.js';
import type { Graph, Tensor } from '../tensor/graph.js';
import { dropout, embed, layerNorm } from '../tensor/layers.js';
import { range } from '../tensor/shaping.js';
import type { BertConfig } from './config.js';
import { transformerLayer } from './transformer.js';

/** All of BERT's parameters are named under this. */
export const BERT = 'bert';
const DROPOUT = 0.1;

/** Gives [batch, pieces, width]. `extra` is added to the pieces' embeddings. */
export function bert(graph: Graph, config: BertConfig, width: number, extra?: Tensor): Tensor {
  const pieces = graph.input('pieceIds', ['batch', 'pieces'], 'int32');
  const mask = graph.input('pieceMask', ['batch', 'pieces']);
  const positions = clip(range(graph, 'pieces'), 0, config.positions - 1);
  const embedded = add(
    embed(pieces, `${BERT}/pieces`, { rows: config.pieces, width }),
    embed(positions, `${BERT}/positions`, { rows: config.positions, width }),
  );
  const normalised = layerNorm(embedded, `${BERT}/inputNorm`, config.epsilon);
  let x = dropout(extra ? add(normalised, extra) : normalised, DROPOUT);
  for (let layer = 0; layer < config.layers; layer++)
    x = transformerLayer(x, `${BERT}/${layer}`, { ...config, dropout: DROPOUT, mask });
  return x;
}
