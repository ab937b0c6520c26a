// What the parser returns. It is plain data: `--format jsonl` prints exactly this. Times are seconds.
import type { Prosody } from '../audio/prosody/word-prosody.js';
import type { RepairType } from './repair-type.js';
import type { Offsets } from '../documents/transcript.js';
import type { Disfluency } from '../tokenise/token.js';
import { type Phrase, treeFromBrackets } from '../tree/tree.js';
import type { Timed } from '../time.js';
import type { PlacedWord } from '../segment/times.js';

/** The keys of `Prosody` are there when `prosody` is asked for. */
export interface SentenceWord extends PlacedWord, Partial<Prosody> {
  readonly disfluency: Disfluency | null;
  /** The probability of that disfluency or, for a fluent word, of the likeliest one. */
  readonly probability: number;
  readonly probabilities: Readonly<Record<Disfluency, number>>;
  /** The word in the clean text: `''` if it is removed. */
  readonly clean: string;
}

export interface SentenceLeaf extends Timed {
  readonly word: string;
  readonly tag: string;
  /** The `index` of the word that it is part of. */
  readonly index: number;
}

/** The `index` of the first and of the last word. */
export type WordRange = readonly [first: number, last: number];

export interface SentenceNode extends Timed {
  readonly label: string;
  /** Positions in `leaves`, up to but not including `to`. */
  readonly leaves: readonly [from: number, to: number];
  readonly words: WordRange;
  readonly probability: number;
}

export interface Repair {
  readonly type: RepairType;
  readonly reparandum: WordRange;
  /** The word that the speaker broke off after, and the time at which it ends. */
  readonly interruption: { readonly after: number; readonly time: number | null };
  /** What replaces the reparandum; null where the speaker starts afresh, or the model finds no replacement. */
  readonly repair: WordRange | null;
}

export interface Alternative {
  readonly tree: string;
  /** The natural logarithm of the probability that the attention decoder gives the tree. */
  readonly logProbability: number;
}

/** One change to one word. A word's edits apply in order, so the `after` of its last is its clean text. */
export interface Edit {
  /** Why the word or a part of it is removed, or else what is changed. */
  readonly kind: Disfluency | 'mark' | 'capital';
  /** The word's `index`. */
  readonly index: number;
  /** The word's place in the document. */
  readonly offsets?: Offsets;
  readonly before: string;
  readonly after: string;
  /** The characters of the word as written that are removed, if some stay. */
  readonly part?: Offsets;
  /** Present on a mark or a capital that changes only because something beside it is removed. */
  readonly mends?: true;
}

export interface Sentence extends Timed {
  readonly speaker: string | null;
  readonly channel?: number;
  /** Penn brackets on one line, rooted in TOP. */
  readonly tree: string;
  readonly clean: string;
  readonly question: boolean;
  readonly questionProbability: number;
  readonly words: readonly SentenceWord[];
  readonly leaves: readonly SentenceLeaf[];
  /** Every phrase below the root, parents before their children. */
  readonly nodes: readonly SentenceNode[];
  readonly repairs: readonly Repair[];
  /** Where a sentence before it is removed whole, one of these may mend a word before that. */
  readonly edits: readonly Edit[];
  /** Present where no mark in the input ends the sentence before it. */
  readonly midSentence?: true;
  /** With `nbest`: the likeliest trees, of which `tree` is the first. */
  readonly alternatives?: readonly Alternative[];
}

/** A filler inside a reparandum is labelled as part of that, but is a filler still. */
export const isFiller = ({ disfluency, probabilities }: SentenceWord): boolean =>
  disfluency === 'filler' || (disfluency === 'reparandum' && probabilities.filler >= 0.5);

/** The sentence's tree as objects. */
export function treeOf(sentence: Sentence): Phrase {
  const brackets = sentence.nodes.map(({ label, leaves: [start, end] }) => ({ label, start, end }));
  return treeFromBrackets(
    sentence.leaves.map(({ tag, word }) => ({ tag, word })),
    brackets,
  );
}
