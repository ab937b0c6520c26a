// Times whole processes, under GNU time for their CPU time and peak memory.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sortBy from 'lodash-es/sortBy.js';
import sumBy from 'lodash-es/sumBy.js';
import { packagePath } from '../../src/node/package-path.js';
import { currentBuild } from './build.js';
import { watchWorkers } from './worker-memory.js';

export const WORK_FOLDER = packagePath('runs/bench');
export const CORES = 2;

export type Command = readonly string[];

export interface Timing {
  readonly seconds: number;
  readonly cpuSeconds: number;
  readonly peakMB: number;
  /** The file that holds each process's standard output, until the next measurement. */
  readonly outputs: readonly string[];
  /** What they wrote to standard error. */
  readonly messages: string;
}

export interface MeasureOptions {
  readonly runs?: number;
  readonly cores?: number;
}

export function speechtree(command: string, ...args: string[]): Command {
  const { root, model } = currentBuild();
  const chosen = ['parse', 'clean', 'punctuate', 'serve'].includes(command) ? ['--model', model] : [];
  return [process.execPath, join(root, 'dist/cli.js'), command, ...chosen, ...args];
}

/** One of the benchmark's own scripts, as a process. */
export const script = (name: string, ...args: string[]): Command => [
  process.execPath,
  '--import',
  'tsx',
  packagePath(`bench/speed/${name}.ts`),
  ...args,
];

/** Runs the commands side by side, and gives the median run with the highest peak of any run. */
export async function measure(
  commands: readonly Command[],
  { runs = 1, cores = CORES }: MeasureOptions = {},
): Promise<Timing> {
  const timings: Timing[] = [];
  while (timings.length < runs) {
    const started = performance.now();
    const processes = await Promise.all(commands.map((command, slot) => runOne(command, slot, cores)));
    timings.push({
      seconds: (performance.now() - started) / 1000,
      cpuSeconds: sumBy(processes, 'cpuSeconds'),
      peakMB: sumBy(processes, 'peakMB'),
      outputs: processes.map(({ output }) => output),
      messages: processes.map(({ messages }) => messages).join('\n'),
    });
  }
  const median = sortBy(timings, 'seconds')[Math.floor(runs / 2)];
  return { ...median, peakMB: Math.max(...timings.map(({ peakMB }) => peakMB)) };
}

export const outputOf = ({ outputs }: Timing): string =>
  outputs.map((path) => readFileSync(path, 'utf8')).join('');

async function runOne(
  command: Command,
  slot: number,
  cores: number,
): Promise<{ cpuSeconds: number; peakMB: number; output: string; messages: string }> {
  const [output, errors, usage] = ['out', 'err', 'usage'].map((kind) => join(WORK_FOLDER, `${slot}.${kind}`));
  const files = [output, errors].map((path) => openSync(path, 'w'));
  const timed = ['-c', `0-${cores - 1}`, 'time', '-f', '%U %S %M', '-o', usage, ...command];
  const child = spawn('taskset', timed, { stdio: ['ignore', ...files] });
  files.forEach((file) => closeSync(file));
  const workersKiB = watchWorkers(child.pid as number);
  const [status] = await once(child, 'exit');
  const extraKiB = workersKiB();
  const messages = readFileSync(errors, 'utf8').trim();
  if (status !== 0) throw new Error(messages.slice(-400) || `exit status ${status}`);
  const [user, system, peakKiB] = readFileSync(usage, 'utf8').split(' ').map(Number);
  return { cpuSeconds: user + system, peakMB: ((peakKiB + extraKiB) * 1024) / 1e6, output, messages };
}
