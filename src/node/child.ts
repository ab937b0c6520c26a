// A child process that runs one of our scripts and exchanges messages with this one.
import { type ChildProcess, fork, type Serializable } from 'node:child_process';
import type { Socket } from 'node:net';
import { packagePath } from './package-path.js';

/** Each script's name in dist/, and its source. */
const SCRIPTS = {
  worker: 'src/node/pool/worker.ts',
  'runtime-host': 'src/node/runtime-host.ts',
  'frame-worker': 'src/node/audio/frame-worker.ts',
};
const KEPT_ERROR_CHARACTERS = 2000;

export interface ChildEvents<Reply> {
  onMessage(reply: Reply): void;
  /** Called once. `cause` ends with the last of what the child wrote to standard error. */
  onDeath(cause: string): void;
}

/** It ends with this process, because only their channel keeps it alive. */
export class Child<Reply> {
  private readonly process: ChildProcess;

  constructor(
    script: keyof typeof SCRIPTS,
    args: readonly string[],
    { onMessage, onDeath }: ChildEvents<Reply>,
  ) {
    const isSource = import.meta.url.endsWith('.ts');
    this.process = fork(packagePath(isSource ? SCRIPTS[script] : `dist/${script}.js`), args, {
      // Flags such as --inspect or --input-type suit only the user's own program.
      execArgv: process.execArgv.filter((flag) => isSource || /^--max[-_].*=/.test(flag)),
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    let errors = '';
    let isDead = false;
    const die = (cause: string): void => {
      if (!isDead) onDeath([cause, errors.trim()].filter(Boolean).join(': '));
      isDead = true;
    };
    this.process.stderr?.on('data', (text) => (errors = `${errors}${text}`.slice(-KEPT_ERROR_CHARACTERS)));
    this.process
      .on('message', (reply) => onMessage(reply as Reply))
      .on('error', ({ message }) => die(`failed (${message})`))
      .on('close', (status, signal) =>
        die(signal ? `was killed by ${signal}` : `exited with status ${status}`),
      );
    this.setBusy(false);
  }

  /** A message to a dead child is dropped; `onDeath` tells of that. */
  send(message: Serializable): void {
    this.process.send(message, () => {});
  }

  /** Only a child whose answer is awaited keeps this process from ending. */
  setBusy(isBusy: boolean): void {
    for (const handle of [this.process, this.process.channel, this.process.stderr as Socket | null])
      handle?.[isBusy ? 'ref' : 'unref']();
  }

  kill(): void {
    this.process.kill();
  }
}

/** The child's side. Requests are answered one at a time, in order. */
export function answerParent<Request>(answer: (request: Request) => Promise<unknown>): void {
  // Ctrl-C reaches the whole process group, and the parent may still want to finish its work.
  process.on('SIGINT', () => {});
  let queue = Promise.resolve();
  process.on('message', (request: Request) => {
    queue = queue.then(async () => tellParent(await answer(request)));
  });
}

export const tellParent = (message: unknown): void => void process.send?.(message, () => {});
