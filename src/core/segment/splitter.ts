// Cuts runs of speech into sentences where the segmenter says, and puts them in the order of their first words.
import type { Prosody } from '../audio/prosody/word-prosody.js';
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
  /** For each word, where prosody was asked for. */
  readonly prosody?: readonly Prosody[];
}

/** Chosen on Switchboard dev, for both parse F1 and sentence-end F1. */
const END_PROBABILITY = 0.4;
/** A sentence that reaches this length is cut at its likeliest end, though not right at its start. */
const MAX_FOUND_TOKENS = 100;
const MIN_FORCED_TOKENS = 10;

interface OpenRun {
  words: readonly PlacedWord[];
  wordsTaken: number;
  readonly tokens: WordToken[];
  readonly endProbabilities: number[];
  opensWrittenSentence: boolean;
}

export class SentenceSplitter {
  private readonly runs = new Map<string, OpenRun>();
  private found: Segment[] = [];
  private frontier = 0;

  /** `ends` may be left out for a window of fewer than two tokens. */
  add(window: SegmenterWindow, ends: ArrayLike<number> | undefined): void {
    const { speakerKey, tokens, track } = window;
    const run = this.runs.get(speakerKey) ?? {
      words: [],
      wordsTaken: 0,
      tokens: [],
      endProbabilities: [],
      opensWrittenSentence: true,
    };
    if (window.newWords.length > 0) {
      run.words = run.words.slice(run.wordsTaken).concat(window.newWords);
      run.wordsTaken = 0;
    }
    for (let position = window.from; position < window.to; position++) {
      const next = tokens.at(position + 1);
      run.tokens.push(tokens[position]);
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
    this.found.push({ track, words: run.words.slice(first, run.wordsTaken), tokens, opensWrittenSentence });
    const mark = tokens.at(-1)?.punctuation;
    run.opensWrittenSentence = mark === '.' || mark === '?';
  }
}

function forcedLength(endProbabilities: readonly number[]): number {
  if (endProbabilities.length < MAX_FOUND_TOKENS) return 0;
  const best = Math.max(...endProbabilities.slice(MIN_FORCED_TOKENS - 1));
  return best < 0 ? 0 : endProbabilities.lastIndexOf(best) + 1;
}
