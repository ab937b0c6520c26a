// Lays the segmenter's windows over each speaker's run of speech, at offsets that the run alone fixes.
import { WINDOW_CONTEXT_TOKENS, WINDOW_TOKENS } from '../model/analysis.js';
import type { WordToken } from '../tokenise/tokenise.js';
import type { SpeakerTrack } from './tokenised-stretch.js';
import type { SettledStretch } from './turns.js';
import type { PlacedWord } from './times.js';

export interface SegmenterWindow {
  readonly speakerKey: string;
  readonly track: SpeakerTrack;
  readonly tokens: readonly WordToken[];
  /** The tokens that this window decides on. The rest are context. */
  readonly from: number;
  readonly to: number;
  readonly endsRun: boolean;
  /** The run's words that no earlier window brought. */
  readonly newWords: readonly PlacedWord[];
  /** Every word of the input before this index has come with this window or an earlier one. */
  readonly frontier: number;
}

interface UnreadRun {
  tokens: readonly WordToken[];
  newWords: readonly PlacedWord[];
  from: number;
}

export const STRIDE_TOKENS = WINDOW_TOKENS - 2 * WINDOW_CONTEXT_TOKENS;

export class Windows {
  private readonly runs = new Map<string, UnreadRun>();

  add({ stretch, speakerKey, runsOn }: SettledStretch): SegmenterWindow[] {
    const run = this.runs.get(speakerKey) ?? { tokens: [], newWords: [], from: 0 };
    this.runs.delete(speakerKey);
    run.tokens = run.tokens.concat(stretch.tokens);
    run.newWords = run.newWords.concat(stretch.words);
    let frontier = stretch.words[stretch.words.length - 1].index + 1;
    for (const other of this.runs.values())
      frontier = Math.min(frontier, other.newWords.at(0)?.index ?? Infinity);

    const windows: SegmenterWindow[] = [];
    const lay = (tokens: readonly WordToken[], endsRun: boolean): void => {
      const to = endsRun ? tokens.length : WINDOW_TOKENS - WINDOW_CONTEXT_TOKENS;
      const { from, newWords } = run;
      windows.push({ speakerKey, track: stretch.track, tokens, from, to, endsRun, newWords, frontier });
      run.from = WINDOW_CONTEXT_TOKENS;
      run.newWords = [];
    };
    let offset = 0;
    for (; run.tokens.length - offset > WINDOW_TOKENS; offset += STRIDE_TOKENS)
      lay(run.tokens.slice(offset, offset + WINDOW_TOKENS), false);
    run.tokens = run.tokens.slice(offset);
    if (runsOn) this.runs.set(speakerKey, run);
    else lay(run.tokens, true);
    return windows;
  }
}
