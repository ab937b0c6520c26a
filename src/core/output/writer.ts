// A writer has two halves, so that the costly one can run in any process.
import type { AnalysisOptions } from '../model/analysis.js';
import type { AnalyseOptions, Analysed } from '../parse/analyse.js';
import type { Transcript } from '../documents/transcript.js';

export interface WriteOptions extends AnalyseOptions {
  /** Names the input in the output, where the output holds several. */
  readonly source?: string;
  /** The columns that a drawing may take. */
  readonly width?: number;
}

/** One input's output, as its pieces come in. */
export interface Output<Piece> {
  /** Sees each part of the input before the pieces of its sentences. */
  expect?(part: Transcript): void;
  add(pieces: readonly Piece[]): string;
  end?(): string;
}

export interface Writer<Piece = unknown> {
  readonly needsTrees: boolean;
  /** What the format needs of the model, whatever the user's options. */
  readonly analysis?: Partial<AnalysisOptions & AnalyseOptions>;
  /** Turns a sentence into plain data. */
  piece(analysed: Analysed, options: WriteOptions): Piece;
  /** `file` is for messages. */
  open(options: WriteOptions & { readonly file?: string; readonly header?: boolean }): Output<Piece>;
}

/** A writer whose output is each sentence's text, one after another. */
export function sentenceWriter(write: (analysed: Analysed, options: WriteOptions) => string): Writer<string> {
  return {
    needsTrees: true,
    piece: (analysed, options) => `${write(analysed, options)}\n`,
    open: () => ({ add: (pieces) => pieces.join('') }),
  };
}
