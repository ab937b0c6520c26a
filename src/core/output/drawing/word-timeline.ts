// The strip under a drawn tree: each word joined to its place on a time axis, and the pauses between.
import { axisTime } from './clock-time.js';
import { px } from './markup.js';
import type { MaybeTimed } from '../../time.js';

export interface TimelineWord extends MaybeTimed {
  /** The stretch of the drawing that the written word takes. */
  readonly left: number;
  readonly right: number;
  readonly edited: boolean;
}

export const TIMELINE_HEIGHT = 50;
const FAN_HEIGHT = 20;
const BAR_HEIGHT = 9;
const SHORTEST_PAUSE_SECONDS = 0.05;
const LABEL_WIDTH = 38;

export const isTimed = <Item extends MaybeTimed>(word: Item): word is Item & { start: number; end: number } =>
  typeof word.start === 'number' && typeof word.end === 'number' && word.end >= word.start;

/** SVG elements, from x = 0 to `width`. At least one word must be timed. */
export function drawWordTimeline(words: readonly TimelineWord[], top: number, width: number): string {
  const timed = words.filter(isTimed);
  const first = Math.min(...timed.map(({ start }) => start));
  const last = Math.max(...timed.map(({ end }) => end));
  const xOf = (seconds: number): number => px((width * (seconds - first)) / (last - first || 1));
  const barTop = top + FAN_HEIGHT;
  const labelY = barTop + BAR_HEIGHT + 14;

  let shapes = '';
  for (const { start, end, left, right, edited } of timed) {
    const fill = edited ? '#8b6bb8' : '#5b7c99';
    const [from, to] = [xOf(start), Math.max(px(xOf(end) - 1), px(xOf(start) + 1))];
    shapes += `<path d="M${px(left)} ${top}H${px(right)}L${to} ${barTop}H${from}z" fill="${fill}" opacity=".13"/>`;
    shapes += `<path d="M${from} ${barTop}H${to}v${BAR_HEIGHT}H${from}z" fill="${fill}"/>`;
  }

  // The gap across an untimed word is not known to be silence.
  const pauses = words.flatMap((word, index) => {
    const next = words.at(index + 1);
    const seconds = next && isTimed(word) && isTimed(next) ? next.start - word.end : 0;
    return seconds >= SHORTEST_PAUSE_SECONDS ? [{ start: word.end as number, seconds }] : [];
  });
  const labelled: number[] = [];
  const label = (wanted: number, text: string, fill: string): string => {
    const x = Math.min(Math.max(wanted, LABEL_WIDTH / 3), width - LABEL_WIDTH / 3);
    if (labelled.some((other) => Math.abs(other - x) < LABEL_WIDTH)) return '';
    labelled.push(x);
    return `<text x="${px(x)}" y="${labelY}" fill="${fill}">${text}</text>`;
  };
  // The longest pauses get first claim on the room for a label, and the ends of the axis get the last.
  for (const { start, seconds } of pauses.sort((a, b) => b.seconds - a.seconds)) {
    shapes += `<path d="M${xOf(start)} ${barTop + BAR_HEIGHT / 2}H${xOf(start + seconds)}" stroke="#c77700" stroke-width="2"/>`;
    shapes += label(xOf(start + seconds / 2), `${seconds.toFixed(2)} s`, '#9a5c00');
  }
  return `<g font-size="10">${shapes}${label(0, axisTime(first, 1), '#667')}${label(width, axisTime(last, 1), '#667')}</g>`;
}
