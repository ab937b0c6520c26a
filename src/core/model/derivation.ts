// A linearised tree being written, and the symbols that may come next.
import { CLOSE_SYMBOL, openSymbol, WORD_SYMBOL } from '../tree/linearise.js';

export const WORD = 0;
export const CLOSE = 1;

/** The attention decoder's outputs. Every symbol after these two opens a bracket. */
export function symbolsOf(labels: readonly string[]): string[] {
  return [WORD_SYMBOL, CLOSE_SYMBOL, ...labels.map(openSymbol)];
}

/** Makes every search end. No sentence of Switchboard comes near it. */
const MOST_OPENS_IN_A_ROW = 12;

interface OpenBracket {
  readonly symbol: number;
  readonly start: number;
  readonly parent?: OpenBracket;
  /** How many of the open brackets, this one included, are EDITED. */
  readonly editedDepth: number;
}

export interface Derivation {
  /** The last symbol. Before the first, it is CLOSE. */
  readonly symbol: number;
  /** How many words have been written. */
  readonly position: number;
  readonly open?: OpenBracket;
  readonly opensInARow: number;
}

export const EMPTY_DERIVATION: Derivation = { symbol: CLOSE, position: 0, open: undefined, opensInARow: 0 };

export interface Constraints {
  readonly length: number;
  readonly editedSymbol: number;
  /** If given, exactly these words end up under EDITED. */
  readonly edited?: readonly boolean[];
}

export function extend(
  { position, open, opensInARow }: Derivation,
  symbol: number,
  editedSymbol: number,
): Derivation {
  if (symbol === WORD) return { symbol, position: position + 1, open, opensInARow: 0 };
  if (symbol === CLOSE) return { symbol, position, open: open?.parent, opensInARow: 0 };
  const editedDepth = (open?.editedDepth ?? 0) + Number(symbol === editedSymbol);
  return {
    symbol,
    position,
    open: { symbol, start: position, parent: open, editedDepth },
    opensInARow: opensInARow + 1,
  };
}

/** Whether the symbol leaves a way to a well-formed tree over exactly the sentence. Some symbol always does. */
export function allows(
  { position, open, opensInARow }: Derivation,
  symbol: number,
  { length, editedSymbol, edited }: Constraints,
): boolean {
  if (symbol === CLOSE)
    return open !== undefined && open.start < position && (open.parent !== undefined || position === length);
  if (position === length) return false;
  const isInsideEdited = (open?.editedDepth ?? 0) > 0;
  if (symbol === WORD) return open !== undefined && (!edited || edited[position] === isInsideEdited);
  if (!edited) return opensInARow < MOST_OPENS_IN_A_ROW;
  if (isInsideEdited && !edited[position]) return false;
  if (symbol !== editedSymbol) return opensInARow < MOST_OPENS_IN_A_ROW;
  // The outermost bracket cannot close early, so it may be EDITED only if every word is.
  return (
    (open ? edited[position] : edited.every(Boolean)) &&
    (!isInsideEdited || opensInARow < MOST_OPENS_IN_A_ROW)
  );
}
