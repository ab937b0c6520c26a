// What the prosody tools find, one row for each word or sentence, as JSON Lines, TSV or a TextGrid.
import { type Tier, writeTextGrid } from './textgrid.js';
import { type Cell, tsvLine } from './tsv.js';

export const ROW_FORMATS = ['jsonl', 'tsv', 'textgrid'] as const;
export type RowFormat = (typeof ROW_FORMATS)[number];

export interface Row {
  readonly speaker?: string | null;
  readonly start?: number | null;
  readonly end?: number | null;
}

export interface RowLayout<R> {
  /** The TSV's columns. JSON Lines has the whole row. */
  readonly columns: readonly (keyof R & string)[];
  /** The TextGrid's tiers, by name, each with the key that labels it. Every speaker gets their own. */
  readonly tiers: Readonly<Record<string, keyof R>>;
  /** Tiers with an interval for each set of rows that agree in `by`, labelled with all their `text`. */
  readonly spans?: Readonly<Record<string, { readonly by: keyof R; readonly text: keyof R }>>;
}

/** A TextGrid needs times, so rows with none after them are given this much each. */
const UNTIMED_SECONDS = 1;
const PIECE_CHARACTERS = 1 << 16;

/** The text comes in pieces, so that a long table is never held whole. */
export function* writeRows<R extends Row>(
  rows: readonly R[],
  format: RowFormat,
  layout: RowLayout<R>,
): Generator<string> {
  if (format === 'textgrid') yield writeTextGrid(tiersOf(rows, layout));
  else yield* writeLines(rows, format, layout.columns);
}

/** For the formats with a line for each row, which need no more than one row at a time. */
export function* writeLines<R>(
  rows: Iterable<R>,
  format: Exclude<RowFormat, 'textgrid'>,
  columns: readonly (keyof R & string)[],
): Generator<string> {
  let text = format === 'tsv' ? tsvLine(columns) : '';
  for (const row of rows) {
    text +=
      format === 'tsv' ? tsvLine(columns.map((column) => row[column] as Cell)) : `${JSON.stringify(row)}\n`;
    if (text.length < PIECE_CHARACTERS) continue;
    yield text;
    text = '';
  }
  yield text;
}

function tiersOf<R extends Row>(rows: readonly R[], { tiers, spans = {} }: RowLayout<R>): Tier[] {
  const bySpeaker = Map.groupBy(rows, ({ speaker }) => speaker ?? '');
  if (rows.length === 0) bySpeaker.set('', []);
  return [...bySpeaker].flatMap(([speaker, spoken]) => {
    const times = placeInTime(spoken);
    const nameOf = (name: string): string => (bySpeaker.size > 1 && speaker ? `${speaker} - ${name}` : name);
    const rowTiers = Object.entries(tiers).map(([name, key]) => ({
      name: nameOf(name),
      intervals: spoken.map((row, index) => ({ ...times[index], text: String(row[key] ?? '') })),
    }));
    const spanTiers = Object.entries(spans).map(([name, { by, text }]) => ({
      name: nameOf(name),
      intervals: [...Map.groupBy(spoken.keys(), (index) => spoken[index][by]).values()].map((members) => ({
        start: times[members[0]].start,
        end: times[members[members.length - 1]].end,
        text: members.map((index) => spoken[index][text]).join(' '),
      })),
    }));
    return [...rowTiers, ...spanTiers];
  });
}

/** Rows without times share the gap between their neighbours. */
export function placeInTime(rows: readonly Row[], earliest = 0): { start: number; end: number }[] {
  const placed: { start: number; end: number }[] = [];
  const fillUpTo = (position: number, limit = Infinity): void => {
    const from = placed.at(-1)?.end ?? earliest;
    const count = position - placed.length;
    const share = Math.min(UNTIMED_SECONDS, Math.max(0, limit - from) / count);
    for (let step = 0; step < count; step++)
      placed.push({ start: from + step * share, end: from + (step + 1) * share });
  };
  rows.forEach(({ start, end }, position) => {
    if (typeof start !== 'number' || typeof end !== 'number') return;
    fillUpTo(position, start);
    placed.push({ start, end });
  });
  fillUpTo(rows.length);
  return placed;
}
