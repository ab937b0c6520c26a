// The manual's Python example, against the service with the model of rules.
import { execFile, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { startTestService } from '../support/service.js';

// Debian's package of requests is only for Debian's own Python, which may not be first on the path.
const python = spawnSync('python3', ['-c', 'import requests']).status === 0 ? 'python3' : '/usr/bin/python3';

test('the example with requests prints what its comments say', async () => {
  const [, example] = /```python\n(.*?)```/s.exec(readFileSync('docs/service.md', 'utf8'))!;
  const promised = [...example.matchAll(/^\s*print\(.*\) +# (.*)$/gm)].map(([, comment]) => `${comment}\n`);
  const service = await startTestService();
  try {
    const program = example.replace('http://localhost:8080', service.url);
    const { stdout } = await promisify(execFile)(python, ['-c', program]);
    expect(promised).toHaveLength(3);
    expect(stdout).toBe(promised.join(''));
  } finally {
    await service.close(1);
  }
});
