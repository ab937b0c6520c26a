import { expect, test } from '@jest/globals';
import type { Sentence } from '../../src/core/parse/sentence.js';
import { readTree } from '../../src/core/tree/brackets.js';
import { bracketsOf, leavesOf } from '../../src/core/tree/tree.js';
import { countClauses } from '../../src/evaluation/fluency/clauses.js';
import { measureFluency } from '../../src/evaluation/fluency/fluency.js';
import { Parser } from '../../src/node/parser.js';
import { speechtree } from '../support/command.js';
import { fakeModel } from '../support/fake-model.js';
import { tagged } from '../support/trees.js';

const parser = new Parser(fakeModel);
/** Each word takes half a second, and so does each `_`. */
const said = (speaker: string, start: number, text: string) => ({
  speaker,
  words: text
    .split(' ')
    .flatMap((word, at) => (word === '_' ? [] : { word, start: start + at / 2, end: start + (at + 1) / 2 })),
});

test('disfluencies are counted by type in all spoken words, and sentences measured without them', async () => {
  const [speaker] = measureFluency(
    await parser.parse('Um, we we fed the ca- cat. [laughter] Uh. It slept.\n[noise]'),
  );
  expect(speaker).toMatchObject({
    words: 10,
    fluentWords: 6,
    sentences: 2,
    per100Words: { total: 40, filler: 20, partWordRepetition: 10, wordRepetition: 10, restart: 0 },
    meanSentenceWords: 3,
    speechRate: null,
    pauses: null,
  });
});

test("rates leave out the other speaker's turns and very long silences, and articulation the pauses too", async () => {
  const call = [
    said('A', 0, 'we _ _ waited there. _ Long.'),
    said('B', 4, 'Yes.'),
    said('A', 5, 'Hours.'),
    said('A', 30, 'Days.'),
  ];
  const sentences = await parser.parse(call);
  expect(measureFluency(sentences)).toMatchObject([
    {
      speaker: 'A',
      speakingSeconds: 4.5,
      speechRate: 80,
      articulationRate: 120,
      syllableArticulationRate: 2.333,
      pauses: 2,
      meanPauseSeconds: 0.75,
    },
    { speaker: 'B', speechRate: 120, pauses: 0, meanPauseSeconds: null },
  ]);
  expect(measureFluency(sentences, { minPause: 0.6, maxPause: 30 })[0]).toMatchObject({
    pauses: 2,
    speakingSeconds: 29,
  });
});

test("a subtitle's times give no rates", async () => {
  const cue = { start: 0, end: 2, words: [{ word: 'we' }, { word: 'left' }] };
  expect(measureFluency(await parser.parse([cue]))[0]).toMatchObject({ words: 2, speechRate: null });
});

test.each([
  [2, '(S (NP i) (VP think/VBP (SBAR (S (NP she) (VP will/MD (VP go/VB))))))'],
  [1, '(S (NP i) (VP want/VBP (S (VP to/TO (VP go/VB)))))'],
  [2, '(S (S (NP i) (VP ran/VBD)) and/CC (S (NP she) (VP (VP sat/VBD) and/CC (VP ate/VBD))))'],
  [1, '(S (EDITED (S (NP i) (VP was/VBD))) (PRN (S (NP you) (VP know/VBP))) (NP we) (VP left/VBD))'],
  [1, '(SBARQ (WHNP what) (SQ did/VBD (NP she) (VP say/VB)))'],
  [1, '(S (VP let/VB (S (NP him) (VP go/VB))))'],
  [0, '(INTJ yeah/UH)'],
])('there are %i clauses in %s', (count, text) => {
  const tree = readTree(`(TOP ${tagged(text)})`);
  const leaves = leavesOf(tree).map((leaf, index) => ({ ...leaf, index }));
  const sentence = {
    leaves,
    words: leaves.map(({ word, index }) => ({ index, disfluency: word === 'know' ? 'marker' : null })),
    nodes: bracketsOf(tree).map(({ label, start, end }) => ({ label, leaves: [start, end] })),
  };
  expect(countClauses(sentence as unknown as Sentence)).toBe(count);
});

test('the command gives a spreadsheet one row for each speaker, and goes on after a bad file', () => {
  const lines = [said('=A', 0, 'uh we went home'), said('B', 3, 'good')]
    .map((line) => JSON.stringify(line))
    .join('\n');
  const { stdout, stderr, status } = speechtree(['fluency', '-', 'package.json', '--format', 'csv'], lines);
  expect(stdout.split('\n').map((row) => row.split(',').slice(0, 5).join())).toEqual([
    'File,Speaker,Words,Disfluencies,Filler',
    "standard input,'=A,4,25.00,25.00",
    'standard input,B,1,0.00,0.00',
    '',
  ]);
  expect([status, stderr]).toEqual([1, expect.stringContaining('package.json')]);
});
