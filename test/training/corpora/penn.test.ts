import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { importCorpus } from '../../../src/training/corpora/import-corpus.js';
import { writeWholeCalls } from '../../../src/training/corpora/whole-calls.js';
import { folderOf, imported } from './folder.js';

const trees =
  "( (S (NP (PRP We)) (VP (VBP 're) (ADJP (JJ late))) (. .)))\n( (S (VP (VB Run)) (. !)))\n( (INTJ (UH Yes)))";
const times = "word,start,end,speaker\nWe're,0,0.4,A\nlate.,0.4,1,A\nRun!,1.5,2,A\nYes,0.5,0.7,B";

test("a user's trees get times and speakers from a transcript of the same name, and splits from their folders", async () => {
  const { splits, warnings } = await imported(
    'penn',
    folderOf({
      'talk.1.mrg': trees,
      'talk.1.csv': times,
      'dev/talk.1.mrg': trees,
      'dev/talk.1.csv': times,
      'test/other.mrg': trees,
    }),
  );
  expect(splits.train.map(({ speaker, tokens }) => [speaker, tokens.at(-1)!.end])).toEqual([
    ['A', 1],
    ['A', 2],
    ['B', 0.7],
  ]);
  expect([splits.dev[0].id, splits.test[0].tokens[0].start, warnings]).toEqual(['dev/talk.1_0001', null, []]);
});

test('words that the times lack are counted in a warning', async () => {
  const { warnings } = await imported(
    'penn',
    folderOf({ 'a.mrg': trees, 'a.csv': times.replace('late', 'lame') }),
  );
  expect(warnings).toEqual([expect.stringContaining('lacks 1 of the 5 words')]);
});

test('the examples of an earlier import are not taken for word times', async () => {
  const source = folderOf({ 'train.mrg': trees });
  const options = { source, out: join(source, 'data'), warn: () => {} };
  await importCorpus('penn', options);
  writeFileSync(join(source, 'train.mrg'), '(INTJ (UH Hello))');
  expect(await importCorpus('penn', options)).toMatchObject([{ sentences: 1 }]);
});

test('the times of something else are refused, and so are two files that could be meant', async () => {
  const other = 'word,start,end\nhello,0,1';
  await expect(imported('penn', folderOf({ 'a.mrg': trees, 'a.csv': other }))).rejects.toThrow(
    'a.csv: most of its words are not those of',
  );
  await expect(
    imported('penn', folderOf({ 'a.mrg': trees, 'a.csv': times, 'a.tsv': times })),
  ).rejects.toThrow('could belong to a');
});

test("whole conversations have written words in lower case, and a line ends only where another speaker's word and a pause meet", async () => {
  const out = folderOf();
  const turnsWith = async (table: string) => {
    await writeWholeCalls(
      (await imported('penn', folderOf({ 'a.mrg': trees, 'a.csv': table }))).splits.train,
      out,
    );
    const lines = readFileSync(join(out, 'turns/a.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    return lines.map(
      ({ speaker, words }) => `${speaker}: ${words.map(({ word }: { word: string }) => word).join(' ')}`,
    );
  };
  expect(await turnsWith(times)).toEqual(["A: we're late", 'B: yes', 'A: run']);
  expect(await turnsWith(times.replace('1.5,2', '1,2'))).toEqual(["A: we're late run", 'B: yes']);
});
