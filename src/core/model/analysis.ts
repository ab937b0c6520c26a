// What a model is asked and what it answers. The parser knows a model through these types alone.
import type { Frames } from '../audio/frames.js';
import type { Token } from '../tokenise/token.js';
import type { Phrase } from '../tree/tree.js';

/** One speaker's tokens, at least one: a sentence, or a window on unsegmented speech. */
export interface Utterance {
  readonly tokens: readonly Token[];
  /** On the same clock as the tokens. A token with no times, or outside the frames, has no audio. */
  readonly frames?: Frames;
  /** The speaker goes on after the last token of this window. */
  readonly continues?: boolean;
}

export type DecoderName = 'chart' | 'attention';

export const DEFAULT_BEAM_WIDTH = 2;

/** What the attention decoder can show of its search. */
export interface TraceOptions {
  /** How many of the likeliest trees to give as alternatives. */
  readonly nbest?: number;
  readonly tracesAttention?: boolean;
}

/** A symbol of the linearised tree, and how the decoder's attention was shared among the tokens when it wrote it. */
export interface AttentionStep {
  readonly symbol: string;
  readonly weights: readonly number[];
}

export interface Traces {
  /** Best first. */
  readonly alternatives?: readonly { readonly tree: Phrase; readonly logProbability: number }[];
  /** The brackets that close after the last word need no decision, and have no step. */
  readonly attention?: readonly AttentionStep[];
}

export interface AnalysisOptions extends TraceOptions {
  /** `none` gives the word labels alone, which are the same as with `chart`. */
  readonly decoder: DecoderName | 'none';
  /** For the attention decoder; 1 is greedy search. */
  readonly beamWidth?: number;
  /** Whether to say how each token would be written. */
  readonly writes?: boolean;
  /** A repair is made when its probability is at least this. The default is 0.5. */
  readonly threshold?: number;
}

/** Probabilities, one for each token. */
export interface TokenProbabilities {
  readonly reparandum: Float32Array;
  /** Fillers and markers are labelled inside a reparandum too. */
  readonly filler: Float32Array;
  readonly marker: Float32Array;
  /** The token is the last one before an interruption point. */
  readonly interruption: Float32Array;
  /** The token belongs to the repair of an earlier reparandum. */
  readonly repair: Float32Array;
  /** The token takes back the reparandum before it, as "no wait" does. Absent if the model has no such head. */
  readonly editingTerm?: Float32Array;
}

export interface Analysis extends Traces {
  /** Rooted in TOP, over exactly the tokens; null with the decoder `none`. */
  readonly tree: Phrase | null;
  /** The probability of each of `bracketsOf(tree)`. */
  readonly bracketProbabilities: readonly number[];
  /** Whether each token is a reparandum: exactly the leaves under EDITED. */
  readonly edited: readonly boolean[];
  /** Whether each token is an editing term that goes with its reparandum. */
  readonly editingTerms?: readonly boolean[];
  readonly probabilities: TokenProbabilities;
  readonly questionProbability: number;
  readonly writing?: Writing;
}

/** The probabilities of `WRITING_LABELS`, token after token. Absent unless asked of a model with that head. */
export type Writing = ArrayLike<number>;

export interface WindowScores {
  /** For each token, the probability that a sentence ends with it. */
  readonly ends: Float32Array;
  readonly writing?: Writing;
}

/** What the pipeline needs to know of a model, wherever that runs. */
export interface ModelTraits {
  /** The language of the training data, as an ISO 639 code. */
  readonly language: string;
  /** Whether it has learnt commas and capitals. */
  readonly hasWriting?: boolean;
  /** Whether a token's text is in its vocabulary. */
  readonly knows?: (text: string) => boolean;
}

/** No answer depends on what else is in the call, so callers batch freely: a few thousand tokens is best. */
export interface SpeechModel extends ModelTraits {
  /** For each token of each window, the probability that a sentence ends with it. */
  sentenceEnds(windows: readonly Utterance[]): Promise<Float32Array[]>;
  /** The same, with how each token would be written. */
  scoreWindows?(windows: readonly Utterance[]): Promise<WindowScores[]>;
  analyse(sentences: readonly Utterance[], options: AnalysisOptions): Promise<Analysis[]>;
}

/** The segmenter learns on windows this long, and needs this much context on each side of a decision. */
export const WINDOW_TOKENS = 96;
export const WINDOW_CONTEXT_TOKENS = 12;

/** Decoding is cubic in the length, so longer sentences are refused. */
export const MAX_SENTENCE_TOKENS = 1000;
