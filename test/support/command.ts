import { spawn, spawnSync } from 'node:child_process';

/** Node's arguments for running the command line from source. */
export const COMMAND = ['--import', 'tsx', 'src/cli/main.ts'];

export function speechtree(args: string[], input?: string) {
  return spawnSync(process.execPath, [...COMMAND, ...args], { input, encoding: 'utf8', maxBuffer: 2 ** 28 });
}

export function startSpeechtree(args: string[]) {
  return spawn(process.execPath, [...COMMAND, ...args]);
}
