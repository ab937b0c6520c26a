// Windows on each speaker's unsegmented words, for the segmenter.
import { joinFrames } from '../core/audio/intervals.js';
import { oneOf } from './augmentation/choices.js';
import type { Example } from './corpora/example.js';
import { WINDOW_TOKENS, type Utterance } from '../core/model/analysis.js';
import { randomBelow, type Random } from '../core/tensor/random.js';

export interface LabelledWindow extends Utterance {
  /** 1 for each token that ends a sentence. */
  readonly ends: readonly number[];
}

/** The shares of windows that are whole turns and that are live speech. The rest are full windows. */
const [TURN_SHARE, LIVE_SHARE] = [0.45, 0.35];
const LIVE_LENGTHS = [8, 16, 24, 32];

/** Takes `length` tokens, from the `skipped`-th of the first sentence on. */
function windowOf(
  sentences: readonly Example[],
  skipped: number,
  length: number,
  isOpen: boolean,
): LabelledWindow {
  const within = <Item>(items: Item[]): Item[] => items.slice(skipped, skipped + length);
  const tokens = sentences.flatMap((sentence) => sentence.tokens);
  return {
    tokens: within(tokens),
    continues: isOpen || skipped + length < tokens.length,
    ends: within(
      sentences.flatMap(({ tokens }) => tokens.map((_, position) => Number(position === tokens.length - 1))),
    ),
    frames: joinFrames(sentences.flatMap(({ frames }) => frames ?? [])),
  };
}

/**
 * Covers one speaker's sentences. Given `random`, windows are as the parser may cut them: a few whole
 * sentences, like a short turn; the latest few words of live speech; or a full window that starts and ends anywhere.
 */
export function windowsOf(side: readonly Example[], random?: Random): LabelledWindow[] {
  const windows: LabelledWindow[] = [];
  let skipped = 0;
  for (let first = 0; first < side.length;) {
    const kind = random?.() ?? 1;
    const isTurn = kind < TURN_SHARE;
    if (isTurn) skipped = 0;
    const longest =
      random && !isTurn && kind < TURN_SHARE + LIVE_SHARE ? oneOf(LIVE_LENGTHS, random) : WINDOW_TOKENS;
    const wanted = random && isTurn ? 1 + randomBelow(40, random) : longest;
    let [end, available] = [first, -skipped];
    while (end < side.length && available < wanted) available += side[end++].tokens.length;
    const length = Math.min(available, longest);
    windows.push(windowOf(side.slice(first, end), skipped, length, !isTurn && end < side.length));
    first = available > length && !isTurn ? end - 1 : end;
    skipped = first < end ? side[first].tokens.length - (available - length) : 0;
  }
  return windows;
}
