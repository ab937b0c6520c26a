import { expect, test } from '@jest/globals';
import { sentenceOfTree } from '../../src/training/corpora/treebank-sentence.js';
import { seededRandom } from '../../src/core/tensor/random.js';
import { readingsOf } from '../../src/training/augmentation/attachments.js';
import { prosodyLender } from '../../src/training/augmentation/borrowed-prosody.js';
import { blur } from '../../src/training/augmentation/blur.js';
import { augment, AUGMENTATION_NAMES } from '../../src/training/augmentation/augment.js';
import { looksDisfluent } from '../../src/training/augmentation/hard-cases.js';
import { gatherMaterial } from '../../src/training/augmentation/material.js';
import { withPlausibleTimes } from '../../src/training/augmentation/timing.js';
import { editedLeaves, leavesOf } from '../../src/core/tree/tree.js';
import { fitPhoneSeconds } from '../../src/training/usual-durations.js';
import { windowsOf } from '../../src/training/windows.js';
import { readTree, writeTree } from '../../src/core/tree/brackets.js';

const example = {
  id: '1',
  conversation: 'c',
  speaker: null,
  ...sentenceOfTree(
    readTree('(S (INTJ (UH Uh)) (, ,) (EDITED (X (VB ca-))) (VP (VB call) (NP (CD five))) (. .))'),
    true,
  )!,
};

test('blurring changes the evidence in many ways, but no word beyond its hyphen, nor hides times that audio needs', () => {
  const tokens = example.tokens.map((token, position) => ({
    ...token,
    start: position,
    end: position + 0.613,
  }));
  const random = seededRandom(1);
  const versions = Array.from({ length: 300 }, () => blur(tokens, false, random));
  expect(new Set(versions.map((version) => version.map(({ text }) => text).join(' ')))).toEqual(
    new Set(['uh ca- call five', 'uh ca call five']),
  );
  const firstEnds = versions.map(([first]) => first.end);
  expect(firstEnds).toEqual(expect.arrayContaining([null, 0.613, 0.62, 1]));
  expect(
    Array.from({ length: 100 }, () => blur(tokens, true, random))
      .flat()
      .filter(({ start }) => start === null),
  ).toEqual([]);
});

test("windows for scoring cover a speaker's words once, with each sentence's end marked", () => {
  const side = Array.from({ length: 70 }, (_, index) => ({
    ...example,
    tokens: example.tokens.slice(0, 1 + (index % 4)),
  }));
  const windows = windowsOf(side);
  expect(windows.map(({ tokens }) => tokens.length)).toEqual([96, 77]);
  expect(windows.flatMap(({ ends }) => ends).join('')).toBe('1010010001'.repeat(17) + '101');
});

test("phones' durations are recovered from those of words", () => {
  const means = fitPhoneSeconds([
    { phones: ['AA'], seconds: 0.2 },
    { phones: ['T', 'AA', 'T'], seconds: 0.3 },
  ]);
  expect(means.get('AA')).toBeCloseTo(0.2, 3);
  expect(means.get('T')).toBeCloseTo(0.05, 3);
});

const sentence = (tree) => ({ ...example, ...sentenceOfTree(readTree(tree), true)! });

const flight = sentence('(S (NP (PRP We)) (VP (VBD flew) (PP (IN to) (NP (NNP Denver)))) (. .))');
const corpus = [
  flight,
  sentence('(S (NP (PRP We)) (VP (VBD saw) (NP (NNP Boston))) (. .))'),
  sentence('(S (VP (VB Hold) (ADJP (JJ still))) (. .))'),
  sentence(
    "(S (NP (PRP I)) (VP (VBP think) (SBAR (IN that) (S (NP (DT the) (JJ old) (NN part-timer)) (VP (VBZ 's) (VP (VBN walked) (NP (CD two) (NNS miles))))))) (. .))",
  ),
];
const material = gatherMaterial(corpus, (word) => (word === 'denver' ? ['boston'] : []));
const versionsOf = (original, rates, count = 200) => {
  const random = seededRandom(1);
  return Array.from({ length: count }, () => augment(original, rates, material, true, random));
};
const wordsOf = ({ tokens }) => tokens.map(({ text }) => text).join(' ');

test('whatever is made up, the tree, the tokens and the labels stay in step', () => {
  const rates = Object.fromEntries(AUGMENTATION_NAMES.map((name) => [name, 0.25]));
  for (const { tree, tokens, labels } of corpus.flatMap((original) => versionsOf(original, rates))) {
    expect(leavesOf(tree!).map(({ word }) => word)).toEqual(tokens.map(({ text }) => text));
    expect(editedLeaves(tree!).map(Number)).toEqual(labels.reparandum);
  }
});

test.each(['correction', 'restart', 'wordForm', 'repetition', 'fragment'])(
  'removing what is labelled undoes a made-up %s',
  (name) => {
    const versions = versionsOf(flight, { [name]: 1 }).filter((version) => version !== flight);
    expect(versions.length).toBeGreaterThan(50);
    for (const { tokens, labels } of versions) {
      const goes = (at) =>
        ['reparandum', 'editingTerm', 'filler', 'marker'].some((label) => labels[label][at]);
      expect(wordsOf({ tokens: tokens.filter((_, at) => !goes(at)) })).toBe('we flew to denver');
    }
  },
);

test('a made-up correction stands under EDITED, with its editing term beside it', () => {
  const trees = versionsOf(flight, { correction: 1 }, 600).map(({ tree }) => writeTree(tree!));
  expect(trees).toContain(
    '(TOP (S (NP (PRP we)) (VP (VBD flew) (PP (IN to) (EDITED (NP (NNP boston))) (INTJ (UH sorry)) (NP (NNP denver))))))',
  );
});

test.each([
  ['parallelClauses', 'we saw boston we flew to denver'],
  ['list', 'we flew to boston and to denver'],
  ['spelling', 'we flew to denver d e n v e r'],
])('a made-up %s repeats words with no repair', (name, expected) => {
  const versions = versionsOf(flight, { [name]: 1 });
  expect(versions.map(wordsOf)).toContain(expected);
  expect(versions.flatMap(({ labels }) => labels.reparandum!)).not.toContain(1);
});

test('made-up times pause most often where the tree divides most deeply', () => {
  const commonestPause = (tree) => {
    const counts = new Array(6).fill(0);
    const random = seededRandom(1);
    for (let draw = 0; draw < 200; draw++) {
      const { tokens } = withPlausibleTimes(sentence(tree), () => 0.3, random);
      counts.forEach((_, at) => (counts[at] += Number(tokens[at + 1].start! - tokens[at].end! > 0.24)));
    }
    return counts.indexOf(Math.max(...counts));
  };
  const [cook, pan] = ['(NP (DT a) (NN cook))', '(PP (IN with) (NP (DT a) (NN pan)))'];
  expect(commonestPause(`(S (NP (PRP we)) (VP (VBD hit) ${cook} ${pan}))`)).toBe(3);
  expect(commonestPause(`(S (NP (PRP we)) (VP (VBD hit) (NP ${cook} ${pan})))`)).toBe(1);
});

test.each([
  ['(S (NP (PRP we)) (VP (VBP do) (VP (VB do) (NP (DT that)))))', true],
  ['(S (VP (VB let) (S (NP (PRP you)) (VP (VB know)))))', true],
  ['(S (EDITED (NP (PRP we))) (NP (PRP we)) (VP (VBP do) (NP (DT that))))', false],
  ['(S (NP (PRP we)) (VP (VBP do) (NP (DT all) (DT that))))', false],
])('whether %s is fluent but looks disfluent: %s', (tree, expected) => {
  expect(looksDisfluent(sentence(tree))).toBe(expected);
});

test('each reading of an ambiguous sentence has its own tree, with the break where that tree divides', () => {
  const random = seededRandom(1);
  const readings = (tree) =>
    new Set(
      Array.from({ length: 60 }, () => readingsOf(sentence(tree), material, random))
        .flat()
        .map(({ example, breakAfter }) => {
          const brackets = writeTree(example.tree!).replace(/\([^\s()]+ ([^\s()]+)\)/g, '$1');
          return `${example.tokens[breakAfter].text}: ${brackets}`;
        }),
    );
  expect(readings('(VP (VB paint) (NP (NNS sheds)) (, ,) (PP (IN near) (NP (NNS farms))))')).toEqual(
    new Set([
      'sheds: (TOP (VP paint (NP sheds) (PP near (NP farms))))',
      'paint: (TOP (VP paint (NP (NP sheds) (PP near (NP farms)))))',
    ]),
  );
  expect(readings('(VP (VB run) (PRT (RP down)) (NP (NNS hills)))')).toEqual(
    new Set(['down: (TOP (VP run (PRT down) (NP hills)))', 'run: (TOP (VP run (PP down (NP hills))))']),
  );
  expect(readings('(VP (VB hold) (NP (PRP it)))')).toEqual(new Set());
});

test('an untimed sentence borrows the pause that follows the same mark in a timed one', () => {
  const timed = Array.from({ length: 10 }, (_, turn) => ({
    ...flight,
    tokens: flight.tokens.map((token, at) => ({ ...token, start: 6 * turn + at, end: 6 * turn + at + 1 })),
  }));
  const [first, second] = prosodyLender([timed], () => 0.5)!([corpus[1], corpus[2]], false, seededRandom(1));
  expect([...first.tokens, ...second.tokens].map(({ start }) => start)).toEqual([0, 1, 2, 5, 6]);
  expect(prosodyLender([corpus], () => 0.5)).toBeUndefined();
});

test('with the times it can borrow the frames of a word that had the same mark', () => {
  const { length } = flight.tokens;
  const values = new Float32Array(6 * 100 * 10 * length).map((_, at) =>
    Math.floor(at / 600) % length === length - 1 ? 7 : 1,
  );
  const recorded = Array.from({ length: 10 }, (_, turn) => ({
    ...flight,
    tokens: flight.tokens.map((token, at) => ({
      ...token,
      start: length * turn + at,
      end: length * turn + at + 1,
    })),
    frames: { startSeconds: 0, values },
  }));
  const [{ tokens, frames }] = prosodyLender([recorded], () => 0.5)!(
    [corpus[1], corpus[2]],
    true,
    seededRandom(1),
  );
  const heard = tokens.map(({ start, end }) => frames!.values[6 * Math.round(50 * (start! + end!))]);
  expect(heard).toEqual([1, 1, 7]);
});
