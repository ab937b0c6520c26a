// The importers against other views of the same data. docs/validation.md quotes the figures that this prints.
import { execFileSync } from 'node:child_process';
import { beforeAll, expect, test } from '@jest/globals';
import { readConllu } from '../../src/training/corpora/conllu.js';
import { markedReparanda, sentenceOfDependencies } from '../../src/training/corpora/dependencies/import.js';
import { readExamples } from '../../src/training/corpora/example-file.js';
import type { Example } from '../../src/training/corpora/example.js';
import { findFiles } from '../../src/training/corpora/source-files.js';
import { readCall } from '../../src/training/corpora/switchboard/calls.js';
import { markupSentences } from '../../src/training/corpora/switchboard/markup-sentences.js';
import { treeSentences } from '../../src/training/corpora/switchboard/tree-sentences.js';
import { writeTree } from '../../src/core/tree/brackets.js';
import { folderOf, imported } from '../training/corpora/folder.js';
import { sharedPath } from '../support/shared.js';

function percent(what: string, part: number, whole: number) {
  process.stdout.write(`${what}: ${((100 * part) / whole).toFixed(1)}% (${part} of ${whole})\n`);
  return (100 * part) / whole;
}

function f1(what: string, pairs: readonly number[][]) {
  const both = pairs.filter(([one, other]) => one && other).length;
  return percent(`F1 of ${what}`, 2 * both, pairs.flat().filter(Boolean).length);
}

/** Pairs each of `some` with the first unused one of `others` that has the same key. */
function paired<Item>(some: readonly Item[], others: readonly Item[], keyOf: (item: Item) => string) {
  const waiting = new Map<string, Item[]>();
  for (const item of others) waiting.set(keyOf(item), [...(waiting.get(keyOf(item)) ?? []), item]);
  return some.flatMap((item) => {
    const other = waiting.get(keyOf(item))?.shift();
    return other ? [[item, other]] : [];
  });
}

const devCalls = folderOf();

beforeAll(() => {
  for (const [archive, names] of [
    ['swda', '*_4[5-9]??.utt.csv'],
    ['alignments', '*/sw4[5-9]*'],
  ])
    execFileSync('tar', [
      'xf',
      sharedPath('corpora/switchboard', `${archive}.tar.xz`),
      '-C',
      devCalls,
      '--wildcards',
      names,
    ]);
}, 300_000);

test("Switchboard's distributions give the trees and times of the independently joined dev file", async () => {
  const joined = await readExamples(sharedPath('corpora/switchboard/dev.jsonl.gz'));
  const { dev } = (await imported('switchboard', devCalls)).splits;
  const pairs = paired(
    joined,
    dev,
    ({ conversation, speaker, tree }: Example) => conversation + speaker + writeTree(tree!),
  );
  expect(percent('joined trees that are imported', pairs.length, joined.length)).toBeGreaterThan(99.9);
  expect(percent('imported trees that are in the joined file', pairs.length, dev.length)).toBeGreaterThan(
    99.9,
  );
  // Each side has its own estimate of where a clitic starts within a word.
  const tokens = pairs.flatMap(([one, other]) =>
    one.tokens.flatMap((token, index) =>
      /'/.test(token.text + one.tokens[index + 1]?.text) ? [] : [[token, other.tokens[index]]],
    ),
  );
  const near = (one: number | null, other: number | null) =>
    one === null || other === null ? one === other : Math.abs(one - other) < 0.0025;
  const agreeing = tokens.filter(([one, other]) => near(one.start, other.start) && near(one.end, other.end));
  expect(
    percent('words without clitics that have the same times', agreeing.length, tokens.length),
  ).toBeGreaterThan(99.5);
}, 300_000);

test('where calls have both, markup gives the sentences and labels that the trees do', async () => {
  const pairs = [];
  let sentenceCount = 0;
  for (const file of await findFiles(devCalls, '.utt.csv')) {
    const rows = await readCall(file);
    const fromTrees = treeSentences(rows, file);
    if (fromTrees.length === 0) continue;
    sentenceCount += fromTrees.length;
    pairs.push(
      ...paired(
        fromTrees,
        markupSentences(rows),
        ({ speaker, tokens }) => speaker + tokens.map(({ text }) => text),
      ),
    );
  }
  expect(percent('sentences with the same ends and leaves', pairs.length, sentenceCount)).toBeGreaterThan(93);
  for (const label of ['reparandum', 'interruption', 'repair', 'marker'] as const) {
    const flags = pairs.flatMap(([one, other]) => {
      const [fromTree, fromMarkup] = [one.labels[label], other.labels[label]];
      return fromTree && fromMarkup ? fromTree.map((flag, index) => [flag, fromMarkup[index]]) : [];
    });
    expect(f1(label, flags)).toBeGreaterThan(95);
  }
}, 300_000);

test("Naija's EDITED nodes cover its marked reparanda, also when found without the markup as Rhapsodie's are", async () => {
  const flags: Record<string, number[][]> = { 'with markup': [], 'without markup': [] };
  for (const file of await findFiles(sharedPath('corpora/naija'), '.conllu'))
    for (const { words } of await readConllu(file)) {
      const marked = markedReparanda(words);
      const unmarked = words.map((word) => (word.tag === 'PUNCT' ? { ...word, form: '#' } : word));
      for (const [name, given] of [
        ['with markup', words],
        ['without markup', unmarked],
      ] as const)
        sentenceOfDependencies(given, []).labels.reparandum!.forEach((flag, index) =>
          flags[name].push([flag, Number(marked.some(({ start, end }) => start <= index && index < end))]),
        );
    }
  for (const [name, pairs] of Object.entries(flags))
    expect(f1(`Naija's reparanda ${name}`, pairs)).toBeGreaterThan(88);
}, 300_000);
