import { expect, test } from '@jest/globals';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkSparesInputs, inShard, listInputs, outputPaths } from '../../src/node/archive.js';
import { temporaryFolder } from '../support/temporary-folder.js';

const named = (...names: string[]) => names.map((name) => ({ path: `in/${name}`, name }));

test('a folder gives its transcripts, without recordings, hidden files or the output', async () => {
  const folder = temporaryFolder();
  for (const name of ['day', 'out']) mkdirSync(join(folder, name));
  for (const name of ['b.txt', 'b.wav', '.DS_Store', 'day/a.json', 'out/b.jsonl'])
    writeFileSync(join(folder, name), '');
  expect((await listInputs([folder], join(folder, 'out'))).map(({ name }) => name)).toEqual([
    'b.txt',
    'day/a.json',
  ]);
  await expect(listInputs([folder], folder)).rejects.toThrow('a folder of its own');
});

test('no output takes the place of another', () => {
  expect(outputPaths(named('a.json.gz', 'b.json', 'b.srt', 'v1.2/c'), 'out', '.tsv')).toEqual([
    'out/a.tsv',
    'out/b.json.tsv',
    'out/b.srt.tsv',
    'out/v1.2/c.tsv',
  ]);
  expect(outputPaths(named('a.json.gz', 'b.srt'), 'out')).toEqual(['out/a.json', 'out/b.srt']);
  expect(() => outputPaths(named('a.txt', 'a.txt'), 'out', '.txt')).toThrow('would both be written');
});

test('shards cover every file once, whether counted from 0 or from 1', () => {
  const shards = (...indexes: number[]) =>
    indexes.map((index) => inShard([...'abcde'], { index, count: 3 }).join(''));
  expect(shards(1, 2, 3)).toEqual(['ad', 'be', 'c']);
  expect(shards(0, 1, 2)).toEqual(['c', 'ad', 'be']);
});

test('an output that is an input under another name is refused', async () => {
  const folder = temporaryFolder();
  mkdirSync(join(folder, 'in'));
  symlinkSync(join(folder, 'in'), join(folder, 'link'));
  const input = join(folder, 'in/a.txt');
  writeFileSync(input, 'um');
  await expect(checkSparesInputs([input], [join(folder, 'link/a.txt')])).rejects.toThrow(
    'would overwrite the input',
  );
  await expect(listInputs([join(folder, 'in')], join(folder, 'link'))).rejects.toThrow('a folder of its own');
  await checkSparesInputs([input, 'gone.txt'], [join(folder, 'link/b.txt')]);
});
