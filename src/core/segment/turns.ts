// Decides which stretches run on into their speaker's next, and counts what others say meanwhile.
// Only the order of the input matters, never how much of it has arrived, so a stream and a batch agree.
import sortedIndex from 'lodash-es/sortedIndex.js';
import { speakerKeyOf } from '../documents/stretches.js';
import { countOtherWordsNext } from '../tokenise/turns.js';
import type { TokenisedStretch } from './tokenised-stretch.js';
import { timesOf } from '../time.js';

/** After a longer silence, a speaker's next line starts a new sentence. */
export const MAX_GAP_SECONDS = 3;
const MAX_OVERLAP_SECONDS = 1;
/** A file may hold many conversations. Another has begun when the clock jumps back or the cast grows too large. */
export const CLOCK_JUMP_SECONDS = 30;
const MAX_SPEAKERS = 16;
/** How far ahead to look for the other side of a call. */
const HORIZON_WORDS = 50_000;

interface Turn {
  readonly stretch: TokenisedStretch;
  readonly speakerKey: string;
  readonly conversation: number;
  readonly start: number | null;
  readonly end: number | null;
  sortedStarts?: Float64Array;
}

export interface SettledStretch {
  readonly stretch: TokenisedStretch;
  readonly speakerKey: string;
  /** Whether a sentence may run on into this speaker's next stretch. */
  readonly runsOn: boolean;
}

export class Turns {
  private readonly waiting: Turn[] = [];
  /** How many of the waiting turns, after the first, are known not to settle it. */
  private passed = 0;
  private recent: Turn[] = [];
  private conversation = 0;
  private readonly speakerEnds = new Map<string, number>();
  private lastStart = -Infinity;
  private lastContinues = false;

  add(stretch: TokenisedStretch): SettledStretch[] {
    const speakerKey = speakerKeyOf(stretch.track);
    const { start, end } = timesOf(stretch.words);
    if (!this.lastContinues && this.opensConversation(speakerKey, start)) {
      this.conversation++;
      this.speakerEnds.clear();
    }
    this.speakerEnds.set(speakerKey, end ?? -Infinity);
    this.lastStart = start ?? this.lastStart;
    this.lastContinues = stretch.continues;
    this.waiting.push({ stretch, speakerKey, conversation: this.conversation, start, end });
    return this.settle(false);
  }

  end(): SettledStretch[] {
    return this.settle(true);
  }

  private opensConversation(speakerKey: string, start: number | null): boolean {
    const ownEnd = this.speakerEnds.get(speakerKey);
    if (ownEnd === undefined && this.speakerEnds.size >= MAX_SPEAKERS) return true;
    if (start === null) return false;
    return start < this.lastStart - CLOCK_JUMP_SECONDS || start < (ownEnd ?? 0) - MAX_OVERLAP_SECONDS;
  }

  private settle(isEnd: boolean): SettledStretch[] {
    const settled: SettledStretch[] = [];
    for (let turn; (turn = this.waiting.at(0)); this.waiting.shift(), this.passed = 0) {
      const { stretch, speakerKey } = turn;
      if (isClosed(turn)) settled.push({ stretch, speakerKey, runsOn: false });
      else {
        const next = this.findSettler(turn);
        if (!next && !isEnd) break;
        const follower = next && runsOn(turn, next) ? next.stretch : undefined;
        this.countOthers(turn, follower);
        settled.push({ stretch, speakerKey, runsOn: follower !== undefined });
      }
      this.remember(turn);
    }
    return settled;
  }

  /** The first later turn that shows whether this one runs on. */
  private findSettler(turn: Turn): Turn | undefined {
    const horizon = turn.stretch.words[turn.stretch.words.length - 1].index + HORIZON_WORDS;
    for (let next; (next = this.waiting.at(this.passed + 1)); this.passed++) {
      if (next.speakerKey === turn.speakerKey || next.conversation !== turn.conversation) return next;
      if (next.stretch.words[0].index > horizon) return next;
      if (next.start !== null && next.start > (turn.end ?? 0) + MAX_GAP_SECONDS) return next;
    }
    return undefined;
  }

  /** Keeps the turns that may overlap later ones, and each speaker's last as a sign that they are there. */
  private remember(turn: Turn): void {
    const now = turn.start ?? Infinity;
    this.recent = this.recent.filter(
      ({ conversation, speakerKey, end }) =>
        conversation === turn.conversation && (speakerKey !== turn.speakerKey || (end ?? 0) > now),
    );
    this.recent = [...this.recent.slice(-4 * MAX_SPEAKERS), turn];
  }

  private countOthers(turn: Turn, follower: TokenisedStretch | undefined): void {
    const others = [...this.recent, ...this.waiting.slice(1, this.passed + 2)].filter(
      (other) =>
        other.conversation === turn.conversation &&
        other.speakerKey !== turn.speakerKey &&
        other.start !== null,
    );
    if (others.length === 0 || turn.start === null) return;
    const { tokens } = turn.stretch;
    const until = (turn.end ?? 0) + MAX_GAP_SECONDS;
    // The last in order says that others are there, even if they are silent now.
    const starts = [Infinity];
    for (const other of others) addStartsBetween(starts, other, turn.start, until);
    const counts = countOtherWordsNext(
      follower ? [...tokens, follower.tokens[0]] : tokens,
      new Float64Array(starts).sort(),
    );
    // The tokens were made for this stretch alone, and have not been passed on yet.
    tokens.forEach(
      (token: { otherWordsNext: number | null }, position) => (token.otherWordsNext = counts[position]),
    );
  }
}

/** Nothing that follows can matter to a turn with no time at its end, or one that the user closed. */
function isClosed({ stretch: { tokens, continues, endsTurn }, end }: Turn): boolean {
  const mark = tokens.at(-1)?.punctuation;
  return !continues && (endsTurn || end === null || mark === undefined || mark === '.' || mark === '?');
}

function runsOn(turn: Turn, next: Turn): boolean {
  if (turn.stretch.continues) return true;
  if (next.speakerKey !== turn.speakerKey || next.conversation !== turn.conversation) return false;
  if (next.start === null || turn.end === null || next.stretch.tokens.length === 0) return false;
  return next.start - turn.end <= MAX_GAP_SECONDS;
}

function addStartsBetween(found: number[], turn: Turn, fromSeconds: number, toSeconds: number): void {
  if ((turn.end ?? Infinity) < fromSeconds || (turn.start ?? 0) > toSeconds) return;
  turn.sortedStarts ??= new Float64Array(turn.stretch.tokens.map(({ start }) => start ?? Infinity)).sort();
  const starts = turn.sortedStarts;
  for (let at = sortedIndex(starts, fromSeconds); starts[at] < toSeconds; at++) found.push(starts[at]);
}
