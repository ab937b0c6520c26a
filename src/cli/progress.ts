import { createRequire } from 'node:module';
import type { SingleBar } from 'cli-progress';

let current: { readonly stage: string; readonly bar: SingleBar } | undefined;

/** One bar at a time on standard error, and only on a terminal. It goes when its stage is done. */
export function showProgress(stage: string, done: number, total: number): void {
  if (!process.stderr.isTTY) return;
  if (current?.stage !== stage || done >= total) clearProgress();
  if (done >= total) return;
  if (!current) {
    // Loaded here, since most runs are too short to show a bar.
    const { SingleBar } = createRequire(import.meta.url)('cli-progress') as typeof import('cli-progress');
    const format = `${stage} {bar} {value}/{total}, {eta_formatted} left`;
    current = {
      stage,
      bar: new SingleBar({ format, clearOnComplete: true, etaBuffer: 200, linewrap: true }),
    };
    current.bar.start(total, done);
  }
  current.bar.setTotal(total);
  current.bar.update(done);
}

export function clearProgress(): void {
  current?.bar.stop();
  current = undefined;
}
