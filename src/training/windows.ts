// Windows on each speaker's unsegmented words, for the segmenter.
import { FRAME_SECONDS, FRAME_VALUES, type Frames } from '../audio/frames.js';
import type { Example } from '../corpus/example.js';
import { WINDOW_TOKENS, type Utterance } from '../model/analysis.js';
import { randomBelow, type Random } from '../tensor/random.js';

export interface LabelledWindow extends Utterance {
  /** 1 for each token that ends a sentence. */
  readonly ends: readonly number[];
}

/** Longer than any window's speech; frames further apart than this are not on one recording. */
const MOST_FRAMES = 60_000;

/** The sentences' frames on one track, with nothing between them. */
function joinFrames(sentences: readonly Example[]): Frames | undefined {
  const parts = sentences.flatMap(({ frames }) => frames ?? []);
  if (parts.length === 0) return undefined;
  const { startSeconds } = parts[0];
  const offsetOf = (part: Frames): number =>
    Math.round((part.startSeconds - startSeconds) / FRAME_SECONDS) * FRAME_VALUES.length;
  const near = parts.filter(
    (part) => offsetOf(part) >= 0 && offsetOf(part) < MOST_FRAMES * FRAME_VALUES.length,
  );
  const values = new Float32Array(Math.max(...near.map((part) => offsetOf(part) + part.values.length)));
  for (const part of near) values.set(part.values, offsetOf(part));
  return { startSeconds, values };
}

/** Takes `length` tokens, from the `skipped`-th of the first sentence on. */
function windowOf(sentences: readonly Example[], skipped: number, length: number): LabelledWindow {
  const within = <Item>(items: Item[]): Item[] => items.slice(skipped, skipped + length);
  return {
    tokens: within(sentences.flatMap(({ tokens }) => tokens)),
    ends: within(
      sentences.flatMap(({ tokens }) => tokens.map((_, position) => Number(position === tokens.length - 1))),
    ),
    frames: joinFrames(sentences),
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
