/** A word as the user wrote it, with its punctuation. Times are seconds. */
export interface Word {
  readonly word: string;
  readonly start?: number | null;
  readonly end?: number | null;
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
  /** A line of plain text or a cue as it was typed, so that its spacing and line breaks can be kept. */
  readonly text?: string;
}

export interface Transcript {
  /** The format that it was read from, as `--from` names it. */
  readonly format?: string;
  /** The language that the file declares, as it wrote it. */
  readonly language?: string;
  readonly stretches: readonly Stretch[];
}
