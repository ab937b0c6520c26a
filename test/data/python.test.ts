// The manual's Python example, against the service with the model of rules. .ci/run puts requests in runs/python.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { startTestService } from '../support/service.js';

test('the example with requests prints what its comments say', async () => {
  const [, example] = /```python\n(.*?)```/s.exec(readFileSync('docs/service.md', 'utf8'))!;
  const promised = [...example.matchAll(/^\s*print\(.*\) +# (.*)$/gm)].map(([, comment]) => `${comment}\n`);
  const service = await startTestService();
  try {
    const program = example.replace('http://localhost:8080', service.url);
    const { stdout } = await promisify(execFile)('python3', ['-c', program], {
      env: { ...process.env, PYTHONPATH: resolve('runs/python') },
    });
    expect(promised).toHaveLength(3);
    expect(stdout).toBe(promised.join(''));
  } finally {
    await service.close(1);
  }
});
