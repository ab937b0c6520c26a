// What the report's HTML file hands to its script.
import type { MaybeTimed } from '../../core/time.js';
import type { Phrase, Span } from '../../core/tree/tree.js';

export const SENTENCES_PER_ARCHIVE = 32;

/** A system's letter is its position here. */
export const SYSTEM_LETTERS = ['A', 'B'] as const;

/** Positions in `bracketsOf` of each tree of a pair. */
export type BracketPositions = Readonly<Record<'gold' | 'predicted', readonly number[]>>;

export interface ErrorSummary {
  readonly type: string;
  readonly brackets: number;
  /** The other system has all of this error's brackets right. */
  readonly unshared: boolean;
}

/** How one system did on one sentence. */
export interface SystemSummary {
  /** Rounded as it is shown. */
  readonly f1: number;
  /** The errors of all its answers, in their order. */
  readonly errors: readonly ErrorSummary[];
  /** The length band of each answer. */
  readonly lengths: readonly string[];
  /** The thresholds, of those marked on the curve, at which a word is wrongly taken or missed as a reparandum. */
  readonly failsAt: readonly number[];
}

/** What the filters need. Where two aligned systems cut sentences differently, it runs between two shared ends. */
export interface SentenceEntry {
  readonly number: number;
  readonly id?: string;
  readonly words: string;
  readonly fluency: string;
  readonly systems: readonly SystemSummary[];
}

export interface DrawnError extends Span, BracketPositions {
  readonly repair: string;
}

/** One of a system's trees, with its gold tree. */
export interface Answer {
  readonly gold: Phrase;
  readonly predicted: Phrase;
  readonly times: readonly MaybeTimed[];
  readonly errors: readonly DrawnError[];
}

/** For each system, its answers. */
export type SentenceAnswers = readonly (readonly Answer[])[];

export interface ReportData {
  readonly systemNames: readonly string[];
  /** The commonest first. */
  readonly errorTypes: readonly string[];
  readonly lengths: readonly string[];
  readonly entries: readonly SentenceEntry[];
  /** Each is base64 of gzip of a JSON list of `SENTENCES_PER_ARCHIVE` `SentenceAnswers`. */
  readonly archives: readonly string[];
}
