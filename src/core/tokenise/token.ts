/** The user's mark after a token. `,` stands for any mark inside a sentence, and `.` also for `!`. */
export const PUNCTUATION = ['', ',', '.', '?'] as const;
export type Punctuation = (typeof PUNCTUATION)[number];

/** An editing term, such as "no wait", goes with the reparandum before it. */
export const DISFLUENCIES = ['reparandum', 'editingTerm', 'filler', 'marker'] as const;
export type Disfluency = (typeof DISFLUENCIES)[number];

/** A treebank leaf with the evidence about it. `null` always means unknown. */
export interface Token {
  /** Lower case, as the treebank spells it: `do`, `n't`, `rep-`. */
  readonly text: string;
  readonly start: number | null;
  readonly end: number | null;
  /** `''` where the user wrote none, whether or not they punctuate at all. */
  readonly punctuation: Punctuation;
  readonly capitalised: boolean;
  /** Written as initials are: `ER`, `B2B`, `CEOs`. */
  readonly inCapitals?: boolean;
  /** The mark after it is a dash or an ellipsis. */
  readonly dashed?: boolean;
  /** How many words other speakers start between this token's start and that of its speaker's next. */
  readonly otherWordsNext: number | null;
}
