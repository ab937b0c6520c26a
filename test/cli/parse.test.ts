import { expect, test } from '@jest/globals';
import { once } from 'node:events';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { speechtree, startSpeechtree } from '../support/command.js';
import { temporaryFolder } from '../support/temporary-folder.js';

test('the bundled example shows trees with EDITED nodes', () => {
  const { stdout, stderr, status } = speechtree(['parse', 'examples/call.jsonl', '--format', 'pretty']);
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toContain('EDITED');
  expect(stdout).toContain("clean: That's a lot.");
});

test('a bad file is reported in one line, and the lines before the fault and the other files go on', () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'a.jsonl'), '{"words": [{"word": "first"}]}\n{"words": 3}\n');
  writeFileSync(join(folder, 'b.txt'), 'second\n');
  const { stdout, stderr, status } = speechtree(['clean', folder]);
  expect([status, stdout]).toEqual([1, 'first\nsecond\n']);
  expect(stderr).toBe(`speechtree: ${join(folder, 'a.jsonl')}: line 2: no list of "words"\n`);
});

test('standard input is answered while it is still open', async () => {
  const command = startSpeechtree(['clean', '-']);
  command.stdin.write('Uh, we, um, left.\n');
  expect(String((await once(command.stdout, 'data'))[0])).toBe('We left.\n');
  command.stdin.end();
  expect(await once(command, 'exit')).toEqual([0, null]);
});

test('a rerun into a folder skips what is finished', () => {
  const [folder, out] = [temporaryFolder(), temporaryFolder()];
  writeFileSync(join(folder, 'a.txt'), 'one\n');
  writeFileSync(join(folder, 'b.txt'), 'two\n');
  writeFileSync(join(out, 'a.txt'), 'finished\n');
  writeFileSync(join(out, '.b.txt.partial'), 'left by a killed run');
  expect(speechtree(['clean', folder, '--out', out]).stderr).toContain('1 of 2 files were already finished');
  expect(readdirSync(out).map((name) => readFileSync(join(out, name), 'utf8'))).toEqual([
    'finished\n',
    'two\n',
  ]);
});
