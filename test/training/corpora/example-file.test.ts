import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { readExamples, writeExamples } from '../../../src/training/corpora/example-file.js';
import { decodeExample, encodeExample } from '../../../src/training/corpora/example-line.js';
import type { Example } from '../../../src/training/corpora/example.js';
import { readTranscript } from '../../../src/core/documents/read.js';
import { PUNCTUATION } from '../../../src/core/tokenise/token.js';
import { readTree, writeTree } from '../../../src/core/tree/brackets.js';
import { leavesOf } from '../../../src/core/tree/tree.js';
import { folderOf, labelled, textOf } from './folder.js';

const read = (name: string, content: string, language?: string) =>
  readExamples(join(folderOf({ [name]: content }), name), { language });

const full: Example = {
  id: 'talk_0001',
  conversation: 'talk',
  speaker: 'A',
  tokens: [
    {
      text: 'okay',
      start: 0,
      end: 0.25,
      punctuation: ',',
      capitalised: true,
      inCapitals: false,
      dashed: true,
      otherWordsNext: 0,
    },
    {
      text: 'go',
      start: null,
      end: null,
      punctuation: '?',
      capitalised: false,
      inCapitals: false,
      dashed: false,
      otherWordsNext: null,
    },
  ],
  tree: readTree('(TOP (S (INTJ (UH ok)) (VP (VB go))))'),
  softBrackets: [{ label: 'S+VP', start: 1, end: 2, probability: 0.625 }],
  labels: { reparandum: [0.125, 0], filler: [0, 0] },
  question: 0,
  acts: ['ad'],
  frames: { startSeconds: 1.5, values: Float32Array.of(1, -0.5, 0, -3, 0.25, 3) },
};

test.each(['a.jsonl', 'a.jsonl.gz'])('every field of an example comes back from %s', async (name) => {
  const path = join(folderOf(), 'new', name);
  await writeExamples(path, Array(1001).fill(full));
  expect(await readExamples(path)).toEqual(Array(1001).fill(full));
});

test('any words, times and labels come back', async () => {
  const time = fc.option(fc.nat().map((ms) => ms / 1000));
  const token = fc.record({
    text: fc.string({ minLength: 1, unit: 'binary' }),
    start: time,
    end: time,
    punctuation: fc.constantFrom(...PUNCTUATION),
    capitalised: fc.boolean(),
    inCapitals: fc.boolean(),
    dashed: fc.boolean(),
    otherWordsNext: fc.option(fc.nat()),
  });
  const comesBack = fc.property(fc.array(token, { minLength: 1 }), (tokens) => {
    const tree = { label: 'TOP', children: tokens.map(({ text }) => ({ tag: 'X', word: text })) };
    const example = {
      id: 'a',
      conversation: 'b',
      speaker: null,
      tokens,
      tree,
      labels: { repair: tokens.map((_, index) => index % 2) },
    };
    expect(decodeExample(encodeExample(example), {}, example, true).example).toEqual(example);
  });
  await fc.assert(comesBack, { seed: 1 });
});

test('frames are kept to a 32nd, and a value out of range stops at the limit', () => {
  const frames = { startSeconds: 0, values: Float32Array.of(0.1, -0.1, 9, -9, 0, 1) };
  const { example } = decodeExample(encodeExample({ ...full, frames }), {}, full, true);
  expect([...example.frames!.values]).toEqual([0.09375, -0.09375, 3.96875, -4, 0, 1]);
});

test("a file of examples is input for the parser, with the tree's leaves as its words", () => {
  const [{ speaker, words }] = readTranscript(encodeExample(full)).stretches;
  expect([speaker, words.map(({ word }) => word), words[0].end]).toEqual(['A', ['ok', 'go'], 0.25]);
});

test('a failed write leaves the earlier file as it was', async () => {
  const folder = folderOf({ 'a.jsonl': 'earlier' });
  await expect(writeExamples(join(folder, 'a.jsonl'), [full, {} as Example])).rejects.toThrow();
  expect([readdirSync(folder), readFileSync(join(folder, 'a.jsonl'), 'utf8')]).toEqual([
    ['a.jsonl'],
    'earlier',
  ]);
});

test('a raw tree gives punctuation, capitals and all five labels', async () => {
  const tree = String.raw`( (S (INTJ (UH Well)) (, ,) (EDITED (RM (-DFL- \[)) (NP-SBJ (PRP$ our) (NN cat)) (, ,) (IP (-DFL- \+)))
    (INTJ (UH uh)) (, ,) (NP-SBJ-1 (PRP$ our) (NN dog)) (RS (-DFL- \])) (VP (VBZ swims) (NP (-NONE- *-1)) (ADVP (RB well))) (. !) (-DFL- E_S)))`;
  const [example] = await read('talk.mrg', tree);
  expect(textOf(example)).toBe('well, our cat, uh, our dog swims well.');
  expect(example.tokens.map(({ capitalised }) => Number(capitalised)).join('')).toBe('10000000');
  const labels = ['reparandum', 'interruption', 'repair', 'filler', 'marker'] as const;
  expect(labels.map((label) => labelled(example, label))).toEqual([
    'our cat',
    'cat',
    'our dog',
    'uh',
    'well',
  ]);
  expect(example.labels.marker!.at(-1)).toBe(0);
});

test('the repair is unknown where a tree has only EDITED', async () => {
  const [example] = await read('talk.mrg', '(S (EDITED (NP (PRP we))) (NP (PRP we)) (VP (VBD won)))');
  expect([labelled(example, 'reparandum'), labelled(example, 'repair')]).toEqual(['we', undefined]);
});

test('a labelled tree that has no TOP keeps its outermost phrase', async () => {
  const [{ tree }] = await read('a.jsonl', '{"tree":"(VP (VB go))","words":[{"word":"go"}],"labels":{}}');
  expect(writeTree(tree!)).toBe('(TOP (VP (VB go)))');
});

test('examples share their equal leaves and their labels of all zeros', async () => {
  const [first, second] = await read('a.jsonl', `${encodeExample(full)}\n`.repeat(2));
  expect(leavesOf(second.tree!)[1]).toBe(leavesOf(first.tree!)[1]);
  expect(second.labels.filler).toBe(first.labels.filler);
});

test('German "er" and "um" are neither respelt nor fillers', async () => {
  const [example] = await read(
    'talk.mrg',
    '(VROOT (S (PPER Er) (VVFIN kommt) (PP (APPR um) (CARD zwölf))) ($. .))',
    'de',
  );
  expect([textOf(example), example.labels.filler]).toEqual(['er kommt um zwölf.', undefined]);
  expect(writeTree(example.tree!)).toBe('(TOP (S (PPER er) (VVFIN kommt) (PP (APPR um) (CARD zwölf))))');
});

test("raw lines give questions from their acts, and the other speaker's words from their times", async () => {
  const lines = [
    {
      speaker: 'A',
      acts: ['qy^d'],
      tree: '(S (PRP You) (VBD left)) (. ?)',
      words: [
        { word: 'you', start: 0, end: 1 },
        { word: 'left', start: 2, end: 3 },
      ],
    },
    { speaker: 'B', acts: ['sd(^q)'], tree: '(INTJ (UH Yes))', words: [{ word: 'yes', start: 1, end: 2 }] },
  ];
  const examples = await read(
    'talk.jsonl',
    `\uFEFF${lines.map((line) => JSON.stringify(line)).join('\r\n\r\n')}`,
  );
  expect(examples.map(({ question }) => question)).toEqual([1, 0]);
  expect(examples[0].tokens.map(({ otherWordsNext }) => otherWordsNext)).toEqual([1, null]);
});

const good = '{"words":[{"word":"a"}]}\n\n';

test.each([
  ['(S (X a))\n\n(S (X b))\n(S (X c)\n', 'line 4: the tree is not closed'],
  [`${good}{"words":`, 'line 3: not JSON'],
  [`${good}{"words":[{"word":"a","start":"soon"}]}`, 'line 3: words[0].start'],
  [
    `${good}{"tree":"(S (X a))","words":[{"word":"b"}]}`,
    'line 3: word 1 is "b" in the list but "a" in the tree',
  ],
  [`${good}{"words":[{"word":"a"}],"labels":{"filler":[0,1]}}`, 'line 3: 1 words but 2 filler labels'],
  [
    `${good}{"words":[{"word":"a"}],"labels":{},"softBrackets":[["S",0,2,1]]}`,
    'line 3: the soft bracket from 0 to 2',
  ],
  [`${good}{"words":[{"word":" "}]}`, 'line 3: its words are all blank'],
  ['\n', 'holds no sentences'],
])('a fault is named with its file and line: %j', async (content, message) => {
  await expect(read('bad.txt', content)).rejects.toThrow(`bad.txt: ${message}`);
});

test('examples replace earlier examples, but no other file', async () => {
  const folder = folderOf({ 'notes.jsonl': '{"mine":true}\n' });
  await expect(writeExamples(join(folder, 'notes.jsonl'), [full])).rejects.toThrow('did not write this file');
  expect(readFileSync(join(folder, 'notes.jsonl'), 'utf8')).toBe('{"mine":true}\n');
  for (const examples of [[full, full], [full]]) await writeExamples(join(folder, 'own.jsonl.gz'), examples);
  expect(await readExamples(join(folder, 'own.jsonl.gz'))).toHaveLength(1);
});
