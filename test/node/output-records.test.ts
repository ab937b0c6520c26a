import { expect, test } from '@jest/globals';
import { readFileSync, readdirSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isFinished, writeRecorded } from '../../src/node/output-records.js';
import { temporaryFolder } from '../support/temporary-folder.js';

const from = (origin) => async () => origin;

async function* text(fails = false) {
  yield 'one ';
  if (fails) throw new Error('bad line');
  yield 'two';
}

test('a file is written whole or not at all', async () => {
  const folder = temporaryFolder();
  await expect(writeRecorded(join(folder, 'a.txt'), 'first', text(true))).rejects.toThrow('bad line');
  expect(readdirSync(folder)).toEqual([]);
  expect(await isFinished(join(folder, 'a.txt'), from('first'))).toBe(false);
});

test('an output is finished for the origin that it was made from, whatever its date', async () => {
  const output = join(temporaryFolder(), 'out/a.txt');
  await writeRecorded(output, 'first', text());
  utimesSync(output, 0, 0);
  expect(readFileSync(output, 'utf8')).toBe('one two');
  expect(await isFinished(output, from('first'))).toBe(true);
  expect(await isFinished(output, from('second'))).toBe(false);
  expect(await isFinished(output, from(undefined))).toBe(false);
});

test("someone else's file, and one corrected by hand, are not ours to replace", async () => {
  const output = join(temporaryFolder(), 'a.txt');
  writeFileSync(output, 'mine');
  await expect(isFinished(output, from('first'))).rejects.toThrow('speechtree did not write this file');
  await writeRecorded(output, 'first', text());
  writeFileSync(output, 'corrected');
  await expect(isFinished(output, from('first'))).rejects.toThrow('changed since speechtree wrote it');
});

test('a link in the place of the unfinished file leads nowhere', async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'mine.txt'), 'mine');
  symlinkSync(join(folder, 'mine.txt'), join(folder, '.a.txt.partial'));
  await writeRecorded(join(folder, 'a.txt'), 'first', text());
  expect(readFileSync(join(folder, 'mine.txt'), 'utf8')).toBe('mine');
});
