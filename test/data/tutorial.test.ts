// Runs the commands of docs/tutorial.md, on a few of Switchboard's dev calls.
import { expect, test } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { sharedPath } from '../support/shared.js';
import { temporaryFolder } from '../support/temporary-folder.js';

test('the tutorial goes from the corpus to a significance test and a figure', () => {
  const folder = temporaryFolder();
  for (const [name, calls] of [
    ['swda', '*_46[0-4]?.utt.csv'],
    ['alignments', '*/sw46[0-4]*'],
  ]) {
    const target = join(folder, 'DATA', name);
    mkdirSync(target, { recursive: true });
    execFileSync('tar', [
      'xf',
      sharedPath('corpora/switchboard', `${name}.tar.xz`),
      '-C',
      target,
      '--wildcards',
      calls,
    ]);
  }
  const blocks = Array.from(
    readFileSync('docs/tutorial.md', 'utf8').matchAll(/```sh\n(.*?)```/gs),
    ([, block]) => block,
  );
  const [imported, counts, , compared] = blocks.map((block) =>
    execFileSync('bash', ['-ec', `speechtree() { "$NODE" "$CLI" "$@"; }\n${block}`], {
      cwd: folder,
      encoding: 'utf8',
      env: { ...process.env, NODE: process.execPath, CLI: resolve('dist/cli.js') },
    }),
  );

  expect(imported).toMatch(/^data\/dev.jsonl.gz: \d+ conversations/);
  const [reparanda, beforePause] = counts.split('\n').map(Number);
  expect(beforePause).toBeGreaterThan(0);
  expect(beforePause).toBeLessThan(reparanda);
  const [text, times, gain, low, high] = /Parse F1 {2,}(.*)/.exec(compared)![1].split(/ +/).map(Number);
  expect(Math.min(text, times)).toBeGreaterThan(88);
  expect([low < gain, gain < high]).toEqual([true, true]);
  const written = (name: string) => readFileSync(join(folder, name), 'utf8');
  expect(written('gains.tex')).toMatch(/Parse F1 by length.*PP Attachment +& disfluent/s);
  expect(written('gains.svg')).toMatch(/^<svg.*Fewer errors in B.*<\/svg>\n$/s);
});
