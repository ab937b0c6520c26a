// Cuts runs of speech into sentences where the segmenter says, and puts them in the order of their first words.
import type { Prosody } from '../audio/prosody/word-prosody.js';
import type { WindowScores, Writing } from '../model/analysis.js';
import { WRITING_LABELS } from '../model/heads.js';
import type { WordToken } from '../tokenise/tokenise.js';
import type { SpeakerTrack } from './tokenised-stretch.js';
import type { SegmenterWindow } from './windows.js';
import type { PlacedWord } from './times.js';

/** A sentence that is found but not yet parsed. It has no tokens if it is only noise or punctuation. */
export interface Segment {
  readonly track: SpeakerTrack;
  readonly words: readonly PlacedWord[];
  readonly tokens: readonly WordToken[];
  /** False where the model found a sentence in the middle of what the user wrote as one. */
  readonly opensWrittenSentence: boolean;
  /** The segmenter's view of how the tokens are written, where punctuation was asked for. */
  readonly writing?: Writing;
  /** The sentence is still being spoken. */
  readonly continues?: boolean;
  /** For each word, where prosody was asked for. */
  readonly prosody?: readonly Prosody[];
}

/** Chosen on Switchboard dev, for both parse F1 and sentence-end F1. */
export const END_PROBABILITY = 0.4;
/** A sentence that reaches this length is cut at its likeliest end, though not right at its start. */
const MAX_FOUND_TOKENS = 100;
const MIN_FORCED_TOKENS = 10;

interface OpenRun {
  words: readonly PlacedWord[];
  wordsTaken: number;
  readonly tokens: WordToken[];
  readonly endProbabilities: number[];
  readonly writing: number[];
  opensWrittenSentence: boolean;
}

export class SentenceSplitter {
  private readonly runs = new Map<string, OpenRun>();
  private found: Segment[] = [];
  private frontier = 0;

  constructor(private readonly punctuate = false) {}

  /** The scores may be left out for a window of fewer than two tokens. */
  add(window: SegmenterWindow, { ends, writing }: Partial<WindowScores> = {}): void {
    const { speakerKey, tokens, track } = window;
    const run = this.runs.get(speakerKey) ?? {
      words: [],
      wordsTaken: 0,
      tokens: [],
      endProbabilities: [],
      writing: [],
      opensWrittenSentence: true,
    };
    if (window.newWords.length > 0) {
      run.words = run.words.slice(run.wordsTaken).concat(window.newWords);
      run.wordsTaken = 0;
    }
    for (let position = window.from; position < window.to; position++) {
      const next = tokens.at(position + 1);
      run.tokens.push(tokens[position]);
      for (let label = 0; writing && label < WRITING_LABELS.length; label++)
        run.writing.push(writing[position * WRITING_LABELS.length + label]);
      if (!next || !ends) break;
      const probability = next.wordIndex === tokens[position].wordIndex ? -1 : ends[position];
      run.endProbabilities.push(probability);
      const length = probability >= END_PROBABILITY ? run.tokens.length : forcedLength(run.endProbabilities);
      if (length > 0) this.cut(run, track, length, (run.tokens.at(length) ?? next).wordIndex);
    }
    if (window.endsRun) {
      this.cut(run, track, run.tokens.length, Infinity);
      this.runs.delete(speakerKey);
    } else this.runs.set(speakerKey, run);
    this.frontier = window.frontier;
  }

  /** The sentences that nothing still to come can precede. */
  take(): Segment[] {
    let frontier = this.frontier;
    for (const run of this.runs.values()) frontier = Math.min(frontier, run.words[run.wordsTaken].index);
    this.found.sort((a, b) => a.words[0].index - b.words[0].index);
    const held = this.found.findIndex((segment) => segment.words[0].index >= frontier);
    return this.found.splice(0, held < 0 ? this.found.length : held);
  }

  /** Words with no token stay with the sentence before them. */
  private cut(run: OpenRun, track: SpeakerTrack, length: number, nextWordIndex: number): void {
    const first = run.wordsTaken;
    while (run.wordsTaken < run.words.length && run.words[run.wordsTaken].index < nextWordIndex)
      run.wordsTaken++;
    const tokens = run.tokens.splice(0, length);
    run.endProbabilities.splice(0, length);
    const { opensWrittenSentence } = run;
    const words = run.words.slice(first, run.wordsTaken);
    const writing =
      run.writing.length > 0 ? run.writing.splice(0, length * WRITING_LABELS.length) : undefined;
    this.found.push({ track, words, tokens, opensWrittenSentence, writing });
    run.opensWrittenSentence = closesWrittenSentence(tokens, this.punctuate);
  }
}

/** Punctuating closes every sentence, unless the user has put a lesser mark there. */
export function closesWrittenSentence(tokens: readonly WordToken[], punctuate: boolean): boolean {
  const mark = tokens.at(-1)?.punctuation;
  return mark === '.' || mark === '?' || (punctuate && mark === '');
}

export type ForcedLengths = Partial<Record<'least' | 'most', number>>;

/** Where to cut a sentence that has grown too long; 0 if it has not. */
export function forcedLength(
  endProbabilities: readonly number[],
  { least = MIN_FORCED_TOKENS, most = MAX_FOUND_TOKENS }: ForcedLengths = {},
): number {
  if (endProbabilities.length < most) return 0;
  const best = Math.max(...endProbabilities.slice(least - 1));
  return best < 0 ? 0 : endProbabilities.lastIndexOf(best) + 1;
}
