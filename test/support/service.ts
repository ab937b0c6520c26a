import { jest } from '@jest/globals';
import type { ServiceOptions } from '../../src/server/server.js';
import { fakeModel } from './fake-model.js';

export const analyse = jest.fn(fakeModel.analyse);
jest.unstable_mockModule('../../src/node/load-model.js', () => ({
  loadModel: async () => ({ ...fakeModel, analyse }),
}));

/** A service on a free loopback port, with the model of rules. */
export async function startTestService(options: Partial<ServiceOptions> = {}) {
  const { PooledRenderer } = await import('../../src/node/renderer.js');
  const { startService } = await import('../../src/server/server.js');
  const faults: unknown[] = [];
  const service = await startService({
    renderer: await PooledRenderer.load({ threads: 1 }),
    host: '127.0.0.1',
    port: 0,
    maxBodyBytes: 2 ** 20,
    maxRequests: 100,
    onFault: (error) => faults.push(error),
    ...options,
  });
  return { ...service, faults };
}
