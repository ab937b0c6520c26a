import { expect, test } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { COMMAND, speechtree, startSpeechtree } from '../support/command.js';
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

test("a rerun into a folder skips what is finished, does again what has changed, and spares others' files", () => {
  const [folder, out] = [temporaryFolder(), temporaryFolder()];
  const clean = (...options: string[]) =>
    speechtree(['clean', folder, '--out', out, '--threads', '1', ...options]);
  const outputs = () => ['a', 'b', 'c'].map((name) => readFileSync(join(out, `${name}.txt`), 'utf8'));
  for (const name of ['a', 'b', 'c']) writeFileSync(join(folder, `${name}.txt`), 'um one\n');
  writeFileSync(join(out, 'c.txt'), 'mine\n');
  writeFileSync(join(out, '.b.txt.partial'), 'left by a killed run');
  expect(clean()).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('c.txt: speechtree did not write'),
  });
  expect(readdirSync(out)).toEqual(['.speechtree', 'a.txt', 'b.txt', 'c.txt']);

  writeFileSync(join(folder, 'b.txt'), 'um two\n');
  expect(clean().stderr).toContain('1 of 3 files were already finished');
  expect(outputs()).toEqual(['one\n', 'two\n', 'mine\n']);
  clean('--keep', 'um');
  expect(outputs()).toEqual(['um one\n', 'um two\n', 'mine\n']);
});

test('output that does not fit in its file is an error', () => {
  const folder = temporaryFolder();
  const command = [process.execPath, ...COMMAND, 'parse', 'examples/call.jsonl', '--format', 'textgrid'].join(
    ' ',
  );
  const script = `trap '' XFSZ; ulimit -f 1; TSX_DISABLE_CACHE=1 ${command} > ${join(folder, 'x')}`;
  const { status, stderr } = spawnSync('sh', ['-c', script], { encoding: 'utf8' });
  expect([status, stderr]).toEqual([1, expect.stringContaining('standard output: EFBIG')]);
});

test.each([
  [
    'windows-1252',
    Buffer.from('Um, \x93caf\xe9\x94 for \x805.\r\n', 'latin1'),
    Buffer.from('\x93Caf\xe9\x94 for \x805.\r\n', 'latin1'),
  ],
  ['utf-16le', Buffer.from('\uFEFFUm, we left.', 'utf16le'), Buffer.from('\uFEFFWe left.', 'utf16le')],
])('a file in %s comes back in that encoding', (encoding, input, expected) => {
  const args = [...COMMAND, 'clean', '-', '--format', 'same', '--encoding', encoding];
  expect(spawnSync(process.execPath, args, { input }).stdout).toEqual(expected);
});
