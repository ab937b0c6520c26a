// GNU time reports the peak of the largest process alone, so a command's workers are watched apart.
import { readdirSync, readFileSync } from 'node:fs';

const POLL_MS = 500;

interface Status {
  readonly pid: number;
  readonly parent: number;
  readonly peakKiB: number;
}

function statusOf(pid: string): Status[] {
  try {
    const text = readFileSync(`/proc/${pid}/status`, 'utf8');
    const field = (name: string): number =>
      Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(text)?.[1] ?? 0);
    return [{ pid: Number(pid), parent: field('PPid'), peakKiB: field('VmHWM') }];
  } catch {
    // It has just ended.
    return [];
  }
}

/** Watches the children of the command that `time` runs. The function returned stops, and gives the sum of their peaks. */
export function watchWorkers(timePid: number): () => number {
  const peaksKiB = new Map<number, number>();
  const timer = setInterval(() => {
    const all = readdirSync('/proc').filter(Number).flatMap(statusOf);
    const command = all.find(({ parent }) => parent === timePid);
    for (const { pid, parent, peakKiB } of all)
      if (parent === command?.pid && peakKiB > 0) peaksKiB.set(pid, peakKiB);
  }, POLL_MS);
  return () => {
    clearInterval(timer);
    return [...peaksKiB.values()].reduce((sum, peak) => sum + peak, 0);
  };
}
