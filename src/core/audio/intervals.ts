import { FRAME_SECONDS, FRAME_VALUES, type Frames } from './frames.js';
import type { Interval, MaybeTimed } from '../time.js';

export function isTimed<Item extends MaybeTimed>(item: Item): item is Item & Interval {
  return typeof item.start === 'number' && typeof item.end === 'number' && item.end >= item.start;
}

/** The nearest frame of a channel's measurements. */
export const frameAt = (seconds: number): number => Math.max(0, Math.round(seconds / FRAME_SECONDS));

/** 1 for each frame that lies in one of the intervals. */
export function framesWithin(intervals: readonly Interval[], frameCount: number): Uint8Array {
  const within = new Uint8Array(frameCount);
  for (const { start, end } of intervals) within.fill(1, frameAt(start), frameAt(end));
  return within;
}

/** A copy of the frames that lie in the interval. */
export function cropFrames({ startSeconds, values }: Frames, { start, end }: Interval): Frames {
  const first = frameAt(start - startSeconds);
  return {
    startSeconds: startSeconds + first * FRAME_SECONDS,
    values: values.slice(first * FRAME_VALUES.length, frameAt(end - startSeconds) * FRAME_VALUES.length),
  };
}

/** From the earliest start to the latest end, with a margin on each side. There is at least one interval. */
export function extentOf(intervals: readonly Interval[], marginSeconds = 0): Interval {
  return {
    start: Math.max(
      0,
      intervals.reduce((first, { start }) => Math.min(first, start), Infinity) - marginSeconds,
    ),
    end: intervals.reduce((last, { end }) => Math.max(last, end), 0) + marginSeconds,
  };
}

/** Parts of one speaker's frames on one track again, with zeros between them. */
export function joinFrames(parts: readonly Frames[]): Frames | undefined {
  if (parts.length === 0) return undefined;
  const startSeconds = Math.min(...parts.map((part) => part.startSeconds));
  const offsetOf = (part: Frames): number => frameAt(part.startSeconds - startSeconds) * FRAME_VALUES.length;
  const values = new Float32Array(Math.max(...parts.map((part) => offsetOf(part) + part.values.length)));
  for (const part of parts) values.set(part.values, offsetOf(part));
  return { startSeconds, values };
}

/** Cuts items that come in time order wherever `isBreak` holds. It is given the silence between them. */
export function splitRuns<Item extends Interval>(
  items: readonly Item[],
  isBreak: (pause: number, last: Item, next: Item) => boolean,
): Item[][] {
  const runs: Item[][] = [];
  let reached = -Infinity;
  items.forEach((item, at) => {
    if (at === 0 || isBreak(item.start - reached, items[at - 1], item)) runs.push([]);
    runs[runs.length - 1].push(item);
    reached = Math.max(reached, item.end);
  });
  return runs;
}
