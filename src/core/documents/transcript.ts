import type { Interval } from '../time.js';

/** A place in a document's text, in UTF-16 code units as JavaScript counts them: from, and up to but not including. */
export type Offsets = readonly [from: number, to: number];

/** A word as the user wrote it, with its punctuation. Times are seconds. */
export interface Word {
  readonly word: string;
  readonly start?: number | null;
  readonly end?: number | null;
  /** Where it stands in the document that it was read from. */
  readonly offsets?: Offsets;
}

/** A run of one speaker's words: a line, a turn, a segment or a subtitle cue. */
export interface Stretch {
  readonly speaker?: string | null;
  /** The recording's channel, counted from 0. */
  readonly channel?: number;
  /** Times of the whole stretch, where the format has them. */
  readonly start?: number | null;
  readonly end?: number | null;
  readonly words: readonly Word[];
  /** No sentence runs on past it: the speaker has finished, or someone without a name takes over. */
  readonly endsTurn?: boolean;
  /** The speech of a line or a cue as it was typed, so that its spacing and line breaks can be kept. */
  readonly text?: string;
  /** In plain text, the name or time before `text` and the line end after it. The three make up the line. */
  readonly label?: string;
  readonly lineEnd?: string;
}

export interface AddOptions {
  /** The words are a guess, which this speaker's next addition replaces. */
  readonly partial?: boolean;
  /** The speaker has finished, so all their words settle. */
  readonly endOfTurn?: boolean;
}

export interface Addition extends AddOptions {
  readonly stretch: Stretch;
  /** The first word is a mark that belongs to the speaker's last word. */
  readonly attaches?: boolean;
}

/** What a live stream is told: some words, or the time that the audio has reached. */
export type LiveEvent = Addition | { readonly advance: number };

/** The text that a transcript was read from, with what is needed to read it the same way again. */
export interface Source {
  readonly text: string;
  readonly tier?: string;
  readonly column?: string;
}

export interface SpeakerPhones {
  readonly speaker: string | null;
  readonly intervals: readonly Interval[];
}

export interface Transcript {
  /** The format that it was read from, as `--from` names it. */
  readonly format?: string;
  /** The language that the file declares, as it wrote it. */
  readonly language?: string;
  /** Whether the user gave the language, so that the text is not checked against it. */
  readonly isLanguageAssumed?: boolean;
  readonly stretches: readonly Stretch[];
  /** The times of the phones, where a forced aligner gave them. */
  readonly phones?: readonly SpeakerPhones[];
  /** Plain text needs none, since its stretches hold every character. */
  readonly source?: Source;
  /** Failures that the file itself reports, such as a recording in a batch that was not transcribed. */
  readonly warnings?: readonly string[];
}
