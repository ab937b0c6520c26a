import { Tokenizer } from '@huggingface/tokenizers';
import memoize from 'lodash-es/memoize.js';
import { floats, integers, type Feeds } from '../tensor/values.js';
import type { Utterance } from './analysis.js';
import type { BertConfig } from './config.js';

const MOST_PIECES_PER_WORD = 4;

/** Cuts tokens into a BERT model's pieces. */
export class WordPieces {
  /** At least one. */
  readonly piecesOf: (text: string) => readonly number[];
  private readonly ends: readonly number[];

  constructor(config: BertConfig) {
    const tokenizer = new Tokenizer(config.tokenizer, {});
    this.ends = tokenizer.encode('').ids;
    this.piecesOf = memoize((text) => {
      const { ids } = tokenizer.encode(text, { add_special_tokens: false });
      // The last piece is kept, since it holds the ending or a fragment's hyphen.
      return ids.length > 0
        ? ids.toSpliced(MOST_PIECES_PER_WORD - 1, Math.max(0, ids.length - MOST_PIECES_PER_WORD))
        : [0];
    });
  }

  /** The pieces, each one's token, and each token's first piece. Tokens and pieces are numbered across the batch. */
  inputs(utterances: readonly Utterance[], length: number): Feeds {
    const rows = utterances.map(({ tokens }) => tokens.map(({ text }) => this.piecesOf(text)));
    const width = rows.reduce((most, row) => Math.max(most, row.flat().length + this.ends.length), 0);
    const [pieceIds, pieceTokens] = [integers(rows.length, width), integers(rows.length, width)];
    const pieceMask = floats(rows.length, width);
    const firstPieces = integers(rows.length, length);
    rows.forEach((words, row) => {
      let slot = row * width;
      const append = (id: number, position: number): void => {
        pieceIds.data[slot] = id;
        pieceTokens.data[slot] = row * length + position;
        pieceMask.data[slot++] = 1;
      };
      append(this.ends[0], 0);
      words.forEach((pieces, position) => {
        firstPieces.data[row * length + position] = slot;
        for (const id of pieces) append(id, position);
      });
      append(this.ends[1], words.length - 1);
    });
    return { pieceIds, pieceTokens, pieceMask, firstPieces };
  }
}
