// This build beside an earlier one, case by case in turn, so that both meet the same state of the machine.
import { type Build, useBuild } from './build.js';
import { type Case, formatNumber, type Result, type Scale } from './table.js';
import { markdownRow, markdownHeader } from '../markdown.js';

const MOST_SLOWDOWN = 1.05;
const MOST_URGENT_ROUNDS = 10;

export interface Comparison {
  readonly baseline: Build;
  readonly current: Build;
  readonly scale: Scale;
  /** No repeat starts unless it can end by this time, on the clock of `performance.now`. */
  readonly deadlineMs: number;
}

interface Row {
  readonly of: Case;
  /** Each build's least cost so far: the baseline's, then this one's. */
  readonly best: [number, number];
  rounds: number;
  roundMs: number;
  hasFailed?: boolean;
}

/** Microseconds a word where a case counts words, and otherwise milliseconds. */
const costOf = ({ seconds, words, medianMs = NaN }: Result): { cost: number; unit: string } =>
  seconds && words
    ? { cost: (1e6 * seconds) / words, unit: 'µs a word' }
    : { cost: seconds ? 1000 * seconds : medianMs, unit: 'ms' };

const ratioOf = ({ best }: Row): number => best[1] / best[0];

/** True if every case ran and none is more than 5% slower. */
export async function compareBuilds(
  cases: readonly Case[],
  { baseline, current, scale, deadlineMs }: Comparison,
): Promise<boolean> {
  const units = new Map<Case, string>();
  const runRound = async (row: Row): Promise<void> => {
    const started = performance.now();
    try {
      for (const side of row.rounds++ % 2 === 0 ? [0, 1] : [1, 0]) {
        useBuild([baseline, current][side]);
        const { cost, unit } = costOf(await row.of.run(scale, true));
        row.best[side] = Math.min(row.best[side], cost);
        units.set(row.of, unit);
      }
    } catch (error) {
      row.hasFailed = true;
      console.error(`bench: ${row.of.name}: ${(error as Error).message}`);
    }
    row.roundMs = performance.now() - started;
  };

  const rows = cases.map((of): Row => ({ of, best: [Infinity, Infinity], rounds: 0, roundMs: 0 }));
  for (const row of rows) await runRound(row);
  // Noise only ever adds time, so the time that is left goes to repeats: first of the cases that look slower.
  const urgency = (row: Row): number =>
    (ratioOf(row) > MOST_SLOWDOWN && row.rounds < MOST_URGENT_ROUNDS ? 100 : 0) - row.rounds;
  for (;;) {
    const open = rows.filter((row) => !row.hasFailed && performance.now() + row.roundMs < deadlineMs);
    if (open.length === 0) break;
    await runRound(open.reduce((first, row) => (urgency(row) > urgency(first) ? row : first)));
  }

  console.log(
    markdownHeader('Beside the baseline', ['case', 'unit', 'baseline', 'this build', 'ratio', 'rounds']),
  );
  const isGood = (row: Row): boolean => !row.hasFailed && ratioOf(row) <= MOST_SLOWDOWN;
  for (const row of rows) {
    const ratio = row.hasFailed ? 'failed' : formatNumber(ratioOf(row), 2);
    const costs = row.best.map((cost) => formatNumber(cost, 2));
    console.log(
      markdownRow([
        row.of.name,
        units.get(row.of) ?? '',
        ...costs,
        isGood(row) ? ratio : `**${ratio}**`,
        `${row.rounds}`,
      ]),
    );
  }
  return rows.every(isGood);
}
