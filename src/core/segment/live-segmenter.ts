// Finds the sentences of several speakers as their words arrive. Nobody waits for anybody else.
import { speakerKeyOf } from '../documents/stretches.js';
import type { LiveEvent, Stretch } from '../documents/transcript.js';
import { timesOf } from '../time.js';
import { OpenTurn, type TurnSetting } from './open-turn.js';
import type { Segment } from './splitter.js';
import type { PlacedWord } from './times.js';
import { isBlank, placeWords } from './tokenised-stretch.js';
import { CLOCK_JUMP_SECONDS, MAX_GAP_SECONDS } from './turns.js';

/** A long addition is read in steps of this many words, so that no window grows with it. */
const STEP_WORDS = 64;
/** With no times to measure silence by, a turn is over once others have said this much. */
const OTHER_WORDS_THAT_END_A_TURN = 10;
/** Beyond this many open turns, the one that has waited longest is ended. */
const MAX_OPEN_TURNS = 64;
const REMEMBERED_STARTS = 128;

interface Speaker {
  readonly turn: OpenTurn;
  /** The later of their last word's end and the clock when it came, since a channel may lag behind the others. */
  silentSince: number | null;
  /** How many words the stream had after their last one. */
  wordCount: number;
  /** Their open sentences; undefined if those have to be found again. */
  open?: readonly Segment[];
}

export class LiveSegmenter {
  /** The speaker who was heard last comes last. */
  private readonly speakers = new Map<string, Speaker>();
  private recent: { readonly key: string; readonly start: number }[] = [];
  private settled: Segment[] = [];
  private wordCount = 0;
  private clock = -Infinity;

  constructor(private readonly setting: Omit<TurnSetting, 'otherStarts'>) {}

  async add(event: LiveEvent): Promise<void> {
    if ('advance' in event) return this.advance(event.advance);
    const { stretch, endOfTurn = false, partial = false, attaches = false } = event;
    const key = speakerKeyOf(stretch);
    const words = placeWords(stretch, this.wordCount);
    // A final result may come long after it began, when others' words of that time are still to come.
    const now = partial ? (words.at(-1)?.start ?? null) : timesOf(words).start;
    if (now !== null) await this.advance(now, key);
    if (words.length === 0 && !this.speakers.has(key)) return;

    const speaker = await this.hear(key, stretch);
    if (partial && !endOfTurn) {
      speaker.turn.partial = words;
      speaker.open = undefined;
      return;
    }
    const host = attaches ? speaker.turn.words.pop() : undefined;
    if (host) speaker.turn.words.push({ ...host, word: host.word + words.shift()?.word });
    await this.addFinal(key, speaker, words, endOfTurn);
    await this.endTurns(
      ({ silentSince, wordCount }) =>
        (silentSince === null || now === null) && this.wordCount - wordCount >= OTHER_WORDS_THAT_END_A_TURN,
    );
  }

  /** Ends every turn. A partial guess that nothing has replaced is the best there will be. */
  async end(): Promise<void> {
    for (const [key, speaker] of this.speakers) await this.finish(key, speaker);
  }

  /** The sentences that have settled since the last call. */
  take(): Segment[] {
    return this.settled.splice(0).filter(isSpoken);
  }

  /** The open sentences of each speaker. They are the same objects for as long as nothing changes them. */
  async open(): Promise<Segment[]> {
    const all: Segment[] = [];
    for (const speaker of this.speakers.values()) all.push(...(speaker.open ??= await speaker.turn.guess()));
    return all.filter(isSpoken).sort((a, b) => a.words[0].index - b.words[0].index);
  }

  /** The speaker who goes on now is left to the model, which will hear the pause, unless it was a very long one. */
  private async advance(now: number, speakingKey?: string): Promise<void> {
    const isNewConversation = now < this.clock - CLOCK_JUMP_SECONDS && speakingKey !== undefined;
    const speaking = speakingKey === undefined ? undefined : this.speakers.get(speakingKey);
    // A channel that lags far behind the others has not begun again.
    if (isNewConversation && now < (speaking?.turn.words.at(-1)?.start ?? Infinity)) {
      await this.endTurns(() => true);
      [this.clock, this.recent] = [now, []];
    }
    this.clock = Math.max(this.clock, now);
    await this.endTurns(
      (speaker) =>
        now - (speaker.silentSince ?? now) >=
        (speaker === speaking ? MAX_GAP_SECONDS : speaker.turn.patienceSeconds),
    );
  }

  /** Someone with a partial guess open is still speaking. */
  private async endTurns(isOver: (speaker: Speaker) => boolean): Promise<void> {
    for (const [key, speaker] of this.speakers)
      if (speaker.turn.partial.length === 0 && isOver(speaker)) await this.settle(key, speaker, true);
  }

  private finish(key: string, speaker: Speaker): Promise<void> {
    return this.addFinal(key, speaker, speaker.turn.partial, true);
  }

  private async addFinal(
    key: string,
    speaker: Speaker,
    added: readonly PlacedWord[],
    endsTurn: boolean,
  ): Promise<void> {
    const { turn } = speaker;
    const words = added.map((word) => ({ ...word, index: this.wordCount++ }));
    turn.partial = [];
    if (words.length > 0) {
      const { start, end } = words[words.length - 1];
      const last = end ?? start;
      speaker.silentSince = last === null ? null : Math.max(last, this.clock);
      speaker.wordCount = this.wordCount;
      this.remember(key, words);
    }
    let from = 0;
    do {
      turn.words.push(...words.slice(from, (from += STEP_WORDS)));
      await this.settle(key, speaker, endsTurn && from >= words.length);
    } while (from < words.length);
  }

  private async settle(key: string, speaker: Speaker, endsTurn: boolean): Promise<void> {
    const { settled, open } = await speaker.turn.settle(endsTurn);
    this.settled.push(...settled);
    speaker.open = open;
    if (endsTurn) this.speakers.delete(key);
  }

  private async hear(key: string, { speaker: name = null, channel }: Stretch): Promise<Speaker> {
    const otherStarts = (): Float64Array =>
      new Float64Array(this.recent.filter((word) => word.key !== key).map(({ start }) => start)).sort();
    const speaker = this.speakers.get(key) ?? {
      turn: new OpenTurn({ speaker: name, channel }, { ...this.setting, otherStarts }),
      silentSince: null,
      wordCount: this.wordCount,
    };
    this.speakers.delete(key);
    const [longestWaiting] = this.speakers;
    if (this.speakers.size >= MAX_OPEN_TURNS) await this.finish(...longestWaiting);
    this.speakers.set(key, speaker);
    return speaker;
  }

  private remember(key: string, words: readonly PlacedWord[]): void {
    for (const { start } of words.slice(-REMEMBERED_STARTS))
      if (start !== null) this.recent.push({ key, start });
    this.recent.splice(0, this.recent.length - REMEMBERED_STARTS);
  }
}

const isSpoken = ({ words }: Segment): boolean => !words.every(isBlank);
