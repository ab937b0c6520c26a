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

/** Lines are joined a few at a time, since a list of them all takes many times the memory of their text. */
const ITEMS_A_PIECE = 1000;

const tidy = (seconds: number): number => Number(seconds.toFixed(6));
const quote = (text: string): string => `"${text.replaceAll('"', '""')}"`;

/** In the given order, with no overlap and none empty: an interval gives way to the start of the next. */
export function separate(intervals: readonly LabelledInterval[]): LabelledInterval[] {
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

function* tierPieces(
  tier: Tier,
  number: number,
  intervals: readonly LabelledInterval[],
  endSeconds: number,
): Generator<string> {
  const [kind, name, items] =
    'points' in tier
      ? ['TextTier', 'points', intervals]
      : ['IntervalTier', 'intervals', fillGaps(intervals, endSeconds)];
  const block = (depth: number, heading: string, lines: readonly string[]): string =>
    [heading, ...lines.map((line) => `    ${line}`), '']
      .map((line) => line && '    '.repeat(depth) + line)
      .join('\n');
  const head = [`class = "${kind}"`, `name = ${quote(tier.name)}`, 'xmin = 0', `xmax = ${endSeconds}`];
  yield block(1, `item [${number}]:`, [...head, `${name}: size = ${items.length}`]);
  for (let first = 0; first < items.length; first += ITEMS_A_PIECE) {
    const blocks = items.slice(first, first + ITEMS_A_PIECE).map(({ start, end, text }, position) => {
      const lines =
        'points' in tier
          ? [`number = ${start}`, `mark = ${quote(text)}`]
          : [`xmin = ${start}`, `xmax = ${end}`, `text = ${quote(text)}`];
      return block(2, `${name} [${first + position + 1}]:`, lines);
    });
    yield blocks.join('');
  }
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
  const head = [
    'File type = "ooTextFile"',
    'Object class = "TextGrid"',
    '',
    'xmin = 0',
    `xmax = ${endSeconds}`,
  ];
  let text = [...head, 'tiers? <exists>', `size = ${tiers.length}`, 'item []:', ''].join('\n');
  for (const [position, tier] of tiers.entries())
    for (const piece of tierPieces(tier, position + 1, separated[position], endSeconds)) text += piece;
  return text;
}
