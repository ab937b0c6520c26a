// Needs GNU parallel. Runs the built command, so `npm run build` comes first.
import { beforeAll, expect, test } from '@jest/globals';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import groupBy from 'lodash-es/groupBy.js';
import { sharedPath } from '../support/shared.js';
import { temporaryFolder } from '../support/temporary-folder.js';

const calls = temporaryFolder();
const parse = (out: string) => ['dist/cli.js', 'parse', calls, '--out', out];
const contents = (folder: string) =>
  Object.fromEntries(
    readdirSync(folder)
      .filter((name) => name !== '.speechtree')
      .map((name) => [name, readFileSync(join(folder, name), 'utf8')]),
  );
let unbroken: Record<string, string>;

beforeAll(() => {
  const lines = gunzipSync(readFileSync(sharedPath('corpora/switchboard/dev.jsonl.gz')))
    .toString()
    .trim()
    .split('\n');
  for (const [call, own] of Object.entries(groupBy(lines, (line) => JSON.parse(line).conversation)))
    writeFileSync(join(calls, `${call}.jsonl`), own.join('\n'));
  const out = temporaryFolder();
  execFileSync('node', [...parse(out), '--threads', '1']);
  unbroken = contents(out);
  expect(Object.keys(unbroken)).toEqual(readdirSync(calls));
});

test('three threads give the same files as one', () => {
  const out = temporaryFolder();
  execFileSync('node', [...parse(out), '--threads', '3']);
  expect(contents(out)).toEqual(unbroken);
});

test('shards under GNU parallel give the same files as one run', () => {
  const out = temporaryFolder();
  execFileSync('parallel', [
    '-j2',
    'node',
    ...parse(out),
    '--threads',
    '1',
    '--shard',
    '{}/3',
    ':::',
    '1',
    '2',
    '3',
  ]);
  expect(contents(out)).toEqual(unbroken);
});

test('a run killed with SIGKILL and run again gives the same files as an unbroken one', async () => {
  const out = temporaryFolder();
  const run = spawn('node', parse(out));
  while (!existsSync(join(out, Object.keys(unbroken)[0])) && run.exitCode === null) await setTimeout(5);
  run.kill('SIGKILL');
  await once(run, 'exit');
  expect(existsSync(join(out, Object.keys(unbroken).at(-1)!))).toBe(false);
  execFileSync('node', parse(out), { stdio: 'ignore' });
  expect(contents(out)).toEqual(unbroken);
});
