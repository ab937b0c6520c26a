// Praat's TextGrid, in its long text layout.
import type { Interval } from '../time.js';

export interface LabelledInterval extends Interval {
  readonly text: string;
}

export interface Point {
  readonly time: number;
  readonly text: string;
}

export type Tier =
  | { readonly name: string; readonly intervals: readonly LabelledInterval[] }
  | { readonly name: string; readonly points: readonly Point[] };

/** Praat keeps only one of two intervals or points at the same time, so each gets at least this. */
const STEP_SECONDS = 0.001;

const tidy = (seconds: number): number => Number(seconds.toFixed(6));
const quote = (text: string): string => `"${text.replaceAll('"', '""')}"`;

/** In the given order, with no overlap and none empty: an interval gives way to the start of the next. */
function separate(intervals: readonly LabelledInterval[]): LabelledInterval[] {
  let earliest = 0;
  return intervals.map(({ start, end, text }, position) => {
    const from = tidy(Math.max(start, earliest));
    const limit = intervals.at(position + 1)?.start ?? end;
    earliest = tidy(Math.max(Math.min(end, limit), from + STEP_SECONDS));
    return { start: from, end: earliest, text };
  });
}

function fillGaps(intervals: readonly LabelledInterval[], endSeconds: number): LabelledInterval[] {
  const filled: LabelledInterval[] = [];
  let reached = 0;
  for (const interval of intervals) {
    if (interval.start > reached) filled.push({ start: reached, end: interval.start, text: '' });
    filled.push(interval);
    reached = interval.end;
  }
  if (reached < endSeconds) filled.push({ start: reached, end: endSeconds, text: '' });
  return filled;
}

const indent = (lines: readonly string[]): string[] => lines.map((line) => `    ${line}`);

function list(name: string, items: readonly (readonly string[])[]): string[] {
  return items.flatMap((lines, position) => [`${name} [${position + 1}]:`, ...indent(lines)]);
}

function tierLines(tier: Tier, intervals: readonly LabelledInterval[], endSeconds: number): string[] {
  const [kind, name, items] =
    'points' in tier
      ? [
          'TextTier',
          'points',
          intervals.map(({ start, text }) => [`number = ${start}`, `mark = ${quote(text)}`]),
        ]
      : [
          'IntervalTier',
          'intervals',
          fillGaps(intervals, endSeconds).map(({ start, end, text }) => [
            `xmin = ${start}`,
            `xmax = ${end}`,
            `text = ${quote(text)}`,
          ]),
        ];
  const head = [`class = "${kind}"`, `name = ${quote(tier.name)}`, 'xmin = 0', `xmax = ${endSeconds}`];
  return [...head, `${name}: size = ${items.length}`, ...list(name, items)];
}

/** Each tier's items come in time order. Gaps are filled, and no label is lost to an overlap or a zero length. */
export function writeTextGrid(tiers: readonly Tier[], durationSeconds = 0): string {
  const separated = tiers.map((tier) =>
    separate(
      'points' in tier
        ? tier.points.map(({ time, text }) => ({ start: time, end: time, text }))
        : tier.intervals,
    ),
  );
  const endSeconds = Math.max(
    tidy(durationSeconds),
    STEP_SECONDS,
    ...separated.map((items) => items.at(-1)?.end ?? 0),
  );
  const items = tiers.map((tier, position) => tierLines(tier, separated[position], endSeconds));
  const head = [
    'File type = "ooTextFile"',
    'Object class = "TextGrid"',
    '',
    'xmin = 0',
    `xmax = ${endSeconds}`,
  ];
  return [
    ...head,
    'tiers? <exists>',
    `size = ${tiers.length}`,
    'item []:',
    ...indent(list('item', items)),
    '',
  ].join('\n');
}
