import type { Output } from '../writer.js';

/** The output of a format that cannot be begun until all its sentences are there. */
export function wholeDocument<Piece>(write: (pieces: readonly Piece[]) => string): Output<Piece> {
  const batches: (readonly Piece[])[] = [];
  return {
    add(pieces) {
      batches.push(pieces);
      return '';
    },
    end: () => write(batches.flat()),
  };
}
