// The life of the `serve` process: load, listen, and stop on a signal.
import { once } from 'node:events';
import { type ServiceOptions, startService } from './server.js';
import { PooledRenderer, type RendererOptions } from '../node/renderer.js';

export interface ServeOptions
  extends RendererOptions, Pick<ServiceOptions, 'host' | 'port' | 'aligner' | 'maxRequests'> {
  readonly maxBodyMb: number;
  readonly graceSeconds: number;
}

export async function serve(options: ServeOptions, log: (message: string) => void): Promise<void> {
  const renderer = await PooledRenderer.load({
    ...options,
    expectedWords: Infinity,
    isShared: true,
    onWarning: log,
  });
  try {
    // The first use compiles the network, which no client should wait for.
    const greeting = [{ stretches: [{ words: [{ word: 'hello' }, { word: 'there' }] }] }];
    for await (const line of renderer.render(greeting, { format: 'jsonl' })) void line;

    const signalled = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
    const onFault = (error: unknown): void => log(String((error as Error).stack ?? error));
    const maxBodyBytes = options.maxBodyMb * 2 ** 20;
    const service = await startService({ ...options, renderer, maxBodyBytes, onFault });
    log(`listening on ${service.url}`);
    await signalled;
    log('finishing the requests under way');
    if (!(await service.close(options.graceSeconds))) {
      throw new Error(`requests were cut off after ${options.graceSeconds} s`);
    }
  } finally {
    renderer.close();
  }
}
