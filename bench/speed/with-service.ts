import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { CORES, speechtree } from './measure.js';

/** Runs the service on loopback for as long as `use` takes. */
export async function withService<Result>(use: (url: string) => Promise<Result>): Promise<Result> {
  const command = ['-c', `0-${CORES - 1}`, ...speechtree('serve', '--port', '0')];
  const server = spawn('taskset', command, { stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(server, 'exit');
  try {
    const { value: greeting } = await createInterface(server.stderr)[Symbol.asyncIterator]().next();
    const url = /http:\/\/127\.0\.0\.1:\d+/.exec(greeting)?.[0];
    if (!url) throw new Error(`the service did not start: ${greeting}`);
    return await use(url);
  } finally {
    server.kill();
    await exited;
  }
}
