import type { Utterance } from '../../core/model/analysis.js';
import type { Bracket, Phrase } from '../../core/tree/tree.js';

export const TOKEN_LABELS = [
  'reparandum',
  'filler',
  'marker',
  'interruption',
  'repair',
  'editingTerm',
] as const;
export type TokenLabel = (typeof TOKEN_LABELS)[number];

/** A teacher's belief in a bracket. The label is a unary chain, outermost first: `S+VP`. */
export interface SoftBracket extends Bracket {
  readonly probability: number;
}

/** One sentence to learn from or to score. Whatever is absent is unknown, and is not trained on. */
export interface Example extends Utterance {
  readonly id: string;
  /** A speaker's sentences within a conversation come in spoken order. */
  readonly conversation: string;
  readonly speaker: string | null;
  /** Normalised for speech, rooted in TOP, over exactly the tokens. */
  readonly tree?: Phrase;
  readonly softBrackets?: readonly SoftBracket[];
  /** For each token, 0 or 1, or a teacher's probability. See `TokenProbabilities` for the meanings. */
  readonly labels: Partial<Record<TokenLabel, readonly number[]>>;
  /** 1 for a question and 0 for anything else, or a teacher's probability. */
  readonly question?: number;
  /** The corpus's dialogue acts, for breaking scores down. */
  readonly acts?: readonly string[];
}
