// A writer has two halves, so that the costly one can run in any process.
import type { AudioSource } from '../audio/recording.js';
import type { AnalysisOptions } from '../model/analysis.js';
import type { AnalyseOptions, Analysed } from '../parse/analyse.js';
import type { editDocument } from '../documents/read.js';
import type { Transcript } from '../documents/transcript.js';

export interface WriteOptions extends AnalyseOptions {
  /** Names the input in the output, where the output holds several. */
  readonly source?: string;
  /** The columns that a drawing may take. */
  readonly width?: number;
}

export interface OutputOptions extends WriteOptions {
  /** Whether a table starts with the names of its columns. The default is true. */
  readonly header?: boolean;
  /** Whether clean text keeps the speakers' names and other labels. The default is true. */
  readonly speakers?: boolean;
  /** The input is still being spoken, so no line waits to see whether a second speaker comes. */
  readonly isLive?: boolean;
  /** Passed in, because it needs every reader, and an app that reads no files should not have to bundle them. */
  readonly editDocument?: typeof editDocument;
  /** Whether the words have their prosody, and the recording that it is from. */
  readonly prosody?: boolean;
  readonly audio?: AudioSource;
  /** What messages call the input. */
  readonly file?: string;
  readonly onWarning?: (message: string) => void;
}

/** One input's output, as its pieces come in. */
export interface Output<Piece> {
  /** Sees each part of the input before the pieces of its sentences. */
  expect?(part: Transcript): void;
  add(pieces: readonly Piece[]): string;
  end?(): string;
  /** After a fault in the input, what was finished but held back. */
  abandon?(): string;
}

export interface Writer<Piece = unknown> {
  readonly needsTrees: boolean;
  /** What the format needs of the model, whatever the user's options. */
  readonly analysis?: Partial<AnalysisOptions & AnalyseOptions>;
  /** Turns a sentence into plain data. */
  piece(analysed: Analysed, options: WriteOptions): Piece;
  open(options: OutputOptions): Output<Piece>;
}

/** A writer whose output is each sentence's text, one after another. */
export function sentenceWriter(write: (analysed: Analysed, options: WriteOptions) => string): Writer<string> {
  return {
    needsTrees: true,
    piece: (analysed, options) => `${write(analysed, options)}\n`,
    open: () => ({ add: (pieces) => pieces.join('') }),
  };
}
