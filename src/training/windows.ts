// Windows on each speaker's unsegmented words, for the segmenter.
import { joinFrames } from '../core/audio/intervals.js';
import type { Example } from './corpora/example.js';
import { WINDOW_TOKENS, type Utterance } from '../core/model/analysis.js';
import { randomBelow, type Random } from '../core/tensor/random.js';

export interface LabelledWindow extends Utterance {
  /** 1 for each token that ends a sentence. */
  readonly ends: readonly number[];
}

/** Takes `length` tokens, from the `skipped`-th of the first sentence on. */
function windowOf(sentences: readonly Example[], skipped: number, length: number): LabelledWindow {
  const within = <Item>(items: Item[]): Item[] => items.slice(skipped, skipped + length);
  return {
    tokens: within(sentences.flatMap(({ tokens }) => tokens)),
    ends: within(
      sentences.flatMap(({ tokens }) => tokens.map((_, position) => Number(position === tokens.length - 1))),
    ),
    frames: joinFrames(sentences.flatMap(({ frames }) => frames ?? [])),
  };
}

/**
 * Covers one speaker's sentences. Given `random`, windows are as the parser may cut them: a few whole
 * sentences, like a short turn, or a full window that starts and ends anywhere.
 */
export function windowsOf(side: readonly Example[], random?: Random): LabelledWindow[] {
  const windows: LabelledWindow[] = [];
  let skipped = 0;
  for (let first = 0; first < side.length;) {
    const isTurn = random !== undefined && random() < 0.6;
    if (isTurn) skipped = 0;
    const wanted = isTurn ? 1 + randomBelow(40, random) : WINDOW_TOKENS;
    let [end, available] = [first, -skipped];
    while (end < side.length && available < wanted) available += side[end++].tokens.length;
    const length = Math.min(available, WINDOW_TOKENS);
    windows.push(windowOf(side.slice(first, end), skipped, length));
    first = available > length && !isTurn ? end - 1 : end;
    skipped = first < end ? side[first].tokens.length - (available - length) : 0;
  }
  return windows;
}
