import { expect, test } from '@jest/globals';
import { mkdirSync, readFileSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inShard, isFinished, listInputs, outputPaths, writeWhole } from '../../src/node/archive.js';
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

test('no output takes the place of another, or of an input', () => {
  expect(outputPaths(named('a.json.gz', 'b.json', 'b.srt', 'v1.2/c'), 'out', '.tsv')).toEqual([
    'out/a.tsv',
    'out/b.json.tsv',
    'out/b.srt.tsv',
    'out/v1.2/c.tsv',
  ]);
  expect(() => outputPaths(named('a.txt'), 'in', '.txt')).toThrow('would overwrite the input');
  expect(() => outputPaths(named('a.txt', 'a.txt'), 'out', '.txt')).toThrow('would both be written');
});

test('shards cover every file once, whether counted from 0 or from 1', () => {
  const shards = (...indexes: number[]) =>
    indexes.map((index) => inShard([...'abcde'], { index, count: 3 }).join(''));
  expect(shards(1, 2, 3)).toEqual(['ad', 'be', 'c']);
  expect(shards(0, 1, 2)).toEqual(['c', 'ad', 'be']);
});

test('a file is written whole or not at all, and is finished until its input changes', async () => {
  const folder = temporaryFolder();
  const [input, output] = [join(folder, 'in.txt'), join(folder, 'out/a.txt')];
  writeFileSync(input, '');
  async function* text(fails: boolean) {
    yield 'one ';
    if (fails) throw new Error('bad line');
    yield 'two';
  }
  await expect(writeWhole(output, text(true))).rejects.toThrow('bad line');
  expect(readdirSync(join(folder, 'out'))).toEqual([]);
  expect(await isFinished(input, output)).toBe(false);
  await writeWhole(output, text(false));
  expect(readFileSync(output, 'utf8')).toBe('one two');
  expect(await isFinished(input, output)).toBe(true);
  utimesSync(output, 0, 0);
  expect(await isFinished(input, output)).toBe(false);
});
