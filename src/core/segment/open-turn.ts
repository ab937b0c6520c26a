// One speaker's words that are in no settled sentence yet, and the rule for when a sentence settles.
import { WINDOW_CONTEXT_TOKENS, type Utterance, type WindowScores } from '../model/analysis.js';
import { WRITING_LABELS } from '../model/heads.js';
import { type WordToken, tokenise } from '../tokenise/tokenise.js';
import { countOtherWordsNext } from '../tokenise/turns.js';
import {
  closesWrittenSentence,
  END_PROBABILITY,
  forcedLength,
  type ForcedLengths,
  type Segment,
} from './splitter.js';
import type { PlacedWord } from './times.js';
import type { SpeakerTrack } from './tokenised-stretch.js';
import { MAX_GAP_SECONDS } from './turns.js';
import { type Withheld, withheldTokens, withoutPatchyTimes } from './withhold.js';

/** Chosen on Switchboard dev, for the least delay that keeps the accuracy of a batch. */
export const SETTLING = {
  /** How likely an end must be with one word after it, with two, and so on. After that, as likely as in a batch. */
  endProbabilities: [0.8, 0.6],
  /** The silence that ends a sentence whose last word is at least this likely to. */
  silences: [
    { probability: 0.7, seconds: 0.6 },
    { probability: 0.4, seconds: 1.2 },
    { probability: 0.15, seconds: 2 },
  ],
};

/** Noise marks give no tokens, so nothing else would end a run of them. */
const MAX_OPEN_WORDS = 200;

/** A long pending sentence comes in parts, so that each new word has only the last part parsed again. */
const PENDING_PARTS: ForcedLengths = { least: 12, most: 32 };

export interface TurnSetting {
  readonly punctuate: boolean;
  readonly english: boolean;
  readonly without?: Withheld;
  score(window: Utterance): Promise<WindowScores>;
  /** When the other speakers' latest words started, in rising order. */
  otherStarts(): ArrayLike<number>;
}

interface Reading {
  readonly words: readonly PlacedWord[];
  readonly tokens: readonly WordToken[];
  readonly scores: readonly TokenScores[];
}

/** The segments, and how likely the last token of each is to end a sentence. */
interface Cutting {
  readonly segments: Segment[];
  readonly probabilities: number[];
}

interface TokenScores {
  readonly end: number;
  readonly writing?: readonly number[];
}

export class OpenTurn {
  words: PlacedWord[] = [];
  /** The recogniser's present guess at what follows `words`. */
  partial: PlacedWord[] = [];
  private context: readonly WordToken[] = [];
  /** The first open tokens have had as much context as a batch gives, and are not read again. */
  private fixedScores: readonly TokenScores[] = [];
  private opensWrittenSentence = true;
  private lastProbability = 0;

  constructor(
    readonly track: SpeakerTrack,
    private readonly setting: TurnSetting,
  ) {}

  /** How long a silence would end the turn. */
  get patienceSeconds(): number {
    const silence = SETTLING.silences.find(({ probability }) => this.lastProbability >= probability);
    return (this.words.length > 0 ? silence?.seconds : undefined) ?? MAX_GAP_SECONDS;
  }

  /** Takes out the sentences that have become final, on the evidence of final words alone. */
  async settle(endsTurn: boolean): Promise<Record<'settled' | 'open', Segment[]>> {
    const closes = endsTurn || this.words.length > MAX_OPEN_WORDS;
    const reading = await this.read(this.words, !closes);
    const { segments, probabilities } = this.cut(reading, !closes);
    let [count, wordsAfter] = [segments.length, 0];
    while (!closes && count > 0 && !isFinal(segments[count - 1], probabilities[count - 1], wordsAfter))
      wordsAfter += segments[--count].words.length;
    const settled = segments.splice(0, count);
    let taken = 0;
    for (const { words, tokens } of settled) {
      taken += tokens.length;
      this.words.splice(0, words.length);
      this.context = [...this.context, ...tokens].slice(-WINDOW_CONTEXT_TOKENS);
      if (tokens.length > 0)
        this.opensWrittenSentence = closesWrittenSentence(tokens, this.setting.punctuate);
    }
    this.lastProbability = probabilities.at(-1) ?? 0;
    const open = {
      words: this.words,
      tokens: reading.tokens.slice(taken),
      scores: reading.scores.slice(taken),
    };
    this.fixedScores = open.scores.slice(0, -WINDOW_CONTEXT_TOKENS);
    return { settled, open: this.cut(open, true, PENDING_PARTS).segments };
  }

  /** The open words and the partial ones, cut into sentences for now. */
  async guess(): Promise<Segment[]> {
    return this.cut(await this.read([...this.words, ...this.partial], true), true, PENDING_PARTS).segments;
  }

  private async read(words: readonly PlacedWord[], continues: boolean): Promise<Reading> {
    const tokens = this.tokensOf(words);
    return { words, tokens, scores: tokens.length > 0 ? await this.score(tokens, continues) : [] };
  }

  private cut({ words, tokens, scores }: Reading, continues: boolean, parts?: ForcedLengths): Cutting {
    const { track, setting } = this;
    let { opensWrittenSentence } = this;
    const cutting: Cutting = { segments: [], probabilities: [] };
    if (tokens.length === 0) {
      if (words.length > 0) cutting.segments.push({ track, words: [...words], tokens, opensWrittenSentence });
      return cutting;
    }
    let [from, firstWord] = [0, 0];
    for (const to of sentenceEnds(tokens, scores, parts)) {
      // Words with no token stay with the sentence before them.
      let endWord = firstWord;
      while (endWord < words.length && words[endWord].index !== tokens[to]?.wordIndex) endWord++;
      const own = tokens.slice(from, to);
      const isPart = parts !== undefined && scores[to - 1].end < END_PROBABILITY;
      cutting.segments.push({
        track,
        words: words.slice(firstWord, endWord),
        tokens: own,
        opensWrittenSentence,
        writing: scores[from].writing && scores.slice(from, to).flatMap(({ writing = [] }) => writing),
        continues: isPart || (continues && to === tokens.length),
      });
      cutting.probabilities.push(scores[to - 1].end);
      opensWrittenSentence = closesWrittenSentence(own, setting.punctuate && !isPart);
      [from, firstWord] = [to, endWord];
    }
    return cutting;
  }

  private async score(tokens: readonly WordToken[], continues: boolean): Promise<TokenScores[]> {
    const { fixedScores, setting } = this;
    const before = [...this.context, ...tokens.slice(0, fixedScores.length)].slice(-WINDOW_CONTEXT_TOKENS);
    const open = tokens.slice(fixedScores.length);
    const { ends, writing } = await setting.score({
      tokens: withoutPatchyTimes(withheldTokens([...before, ...open], setting.without)),
      continues,
    });
    const scoresAt = (at: number): TokenScores => ({
      end: ends[at],
      writing: writing && WRITING_LABELS.map((_, label) => writing[at * WRITING_LABELS.length + label]),
    });
    return [...fixedScores, ...open.map((_, position) => scoresAt(before.length + position))];
  }

  private tokensOf(words: readonly PlacedWord[]): WordToken[] {
    const tokens = tokenise(words, { english: this.setting.english });
    const counts = countOtherWordsNext(tokens, this.setting.otherStarts());
    return tokens.map((token, position) =>
      Object.assign(token, { wordIndex: words[token.wordIndex].index, otherWordsNext: counts[position] }),
    );
  }
}

/** The position after each sentence. The last is the end of the tokens. */
function sentenceEnds(
  tokens: readonly WordToken[],
  scores: readonly TokenScores[],
  parts?: ForcedLengths,
): number[] {
  const found: number[] = [];
  const open: number[] = [];
  for (let position = 0; position < tokens.length - 1; position++) {
    const probability =
      tokens[position + 1].wordIndex === tokens[position].wordIndex ? -1 : scores[position].end;
    open.push(probability);
    const length = probability >= END_PROBABILITY ? open.length : forcedLength(open, parts);
    if (length > 0) found.push((found.at(-1) ?? 0) + open.splice(0, length).length);
  }
  return [...found, tokens.length];
}

function isFinal({ tokens }: Segment, probability: number, wordsAfter: number): boolean {
  if (closesWrittenSentence(tokens, false) && probability >= END_PROBABILITY) return true;
  return wordsAfter > 0 && probability >= (SETTLING.endProbabilities[wordsAfter - 1] ?? -1);
}
