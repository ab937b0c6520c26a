// A table of the benchmark: its cases are the rows.

/** What a case measured. Each table's columns show some of it. */
export interface Result {
  readonly seconds?: number;
  readonly cpuSeconds?: number;
  readonly peakMB?: number;
  readonly words?: number;
  readonly speechSeconds?: number;
  readonly f1?: number;
  readonly editedF1?: number;
  readonly medianMs?: number;
  readonly p99Ms?: number;
  /** For the same work on the main thread of Node. */
  readonly nativeSeconds?: number;
  readonly sameTrees?: number;
  readonly scriptKB?: number;
  readonly firstScreenSeconds?: number;
  readonly slowestMs?: number;
  /** For the same work on a small input. */
  readonly smallMs?: number;
}

/** Turns the full size of an input into the size to use. */
export type Scale = (size: number) => number;

export interface Case {
  readonly name: string;
  readonly label: string;
  /** Takes minutes, so it runs only when it is named, or with `--long`. */
  readonly long?: boolean;
  /** Left out of a comparison of two builds: it runs another program, or has its own yardstick. */
  readonly standsAlone?: boolean;
  /** With `isSpeedOnly`, accuracy is not measured. */
  readonly run: (scale: Scale, isSpeedOnly?: boolean) => Promise<Result>;
}

export interface Column {
  readonly heading: string;
  readonly digits: number;
  readonly of: (result: Result) => number | undefined;
}

export interface Table {
  readonly name: string;
  readonly title: string;
  readonly columns: readonly Column[];
  readonly cases: readonly Case[];
}

export const field = (heading: string, key: keyof Result, digits = 0): Column => ({
  heading,
  digits,
  of: (result) => result[key],
});

const perSecond = (heading: string, key: keyof Result): Column => ({
  heading,
  digits: 0,
  of: (result) => (result[key] ?? NaN) / (result.seconds ?? NaN),
});

export const COLUMNS = {
  words: field('words', 'words'),
  audio: field('audio, s', 'speechSeconds'),
  seconds: field('time, s', 'seconds', 2),
  cpu: field('CPU, s', 'cpuSeconds', 1),
  wordRate: perSecond('words/s', 'words'),
  realTime: perSecond('× real time', 'speechSeconds'),
  memory: field('peak MB', 'peakMB'),
  f1: field('dev F1', 'f1', 2),
  editedF1: field('EDITED F1', 'editedF1', 2),
  median: field('median, ms', 'medianMs', 2),
  p99: field('99th percentile, ms', 'p99Ms', 2),
} satisfies Record<string, Column>;

export const formatNumber = (value: number | undefined, digits: number): string =>
  value === undefined || Number.isNaN(value)
    ? ''
    : value.toLocaleString('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits });
