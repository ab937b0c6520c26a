import { describe, expect, test } from '@jest/globals';
import { callsForComma } from '../../../src/core/clean/commas.js';
import { Parser } from '../../../src/node/parser.js';
import { readTree } from '../../../src/core/tree/brackets.js';
import { leavesOf } from '../../../src/core/tree/tree.js';
import { fakeModel } from '../../support/fake-model.js';

const parser = new Parser(fakeModel);

describe('clean', () => {
  test.each([
    ['Uh, we, um, left.', 'We left.'],
    ['uh we um left', 'we left'],
    ['We left, um.', 'We left.'],
    ['Did you, uh?', 'Did you?'],
    ['Well, uh, we left.', 'Well, we left.'],
    ['Today, we, we left.', 'Today, we left.'],
    ['b-b-but why', 'but why'],
    ['B-b-but why?', 'But why?'],
    ['We—we left.', 'We left.'],
    ['I uh I left', 'I left'],
    ['Um, iPhones sell.', 'iPhones sell.'],
    ['She said, "Uh, not now, um."', 'She said, "Not now."'],
    ['we... uh... left', 'we left'],
    ['we , uh , left , um .', 'we left .'],
    ['We left. Um. They stayed.', 'We left. They stayed.'],
    ['We left over, um.', 'We left over.'],
    ['Um, [laughs] fine.', '[laughs] Fine.'],
    ['[laughs] Um, fine.', '[laughs] Fine.'],
    ['It was, uh, 3rd.', 'It was 3rd.'],
    ['  two  spaces uh\tkept ', '  two  spaces kept '],
    ['one uh\n\num\ntwo', 'one\n\n\ntwo'],
  ])('%j', async (text, expected) => expect(await parser.clean(text)).toBe(expected));

  test('fluent text comes back byte for byte', async () => {
    const text = '\tThe  invoice — as “agreed” — isn’t due (yet)…  \n \nok';
    expect(await parser.clean(text)).toBe(text);
  });

  test('the comma stays between the two versions of a correction that is not resolved', async () => {
    const doubting = new Parser({
      ...fakeModel,
      async analyse(sentences, options) {
        const analyses = await fakeModel.analyse(sentences, options);
        analyses[0].probabilities.reparandum[1] = 0.3;
        return analyses;
      },
    });
    expect(await doubting.clean('Turn left, uh, right at, um, noon.')).toBe('Turn left, right at noon.');
  });

  test('discourse markers go on request', async () => {
    expect(await parser.clean('Well, we left.', { removeMarkers: true })).toBe('We left.');
  });

  test('a higher threshold removes less', async () => {
    expect(await parser.clean('we we uh left', { threshold: 0.95 })).toBe('we we uh left');
    await expect(parser.clean('we', { threshold: 50 })).rejects.toThrow('from 0 to 1');
  });
});

test.each([
  ['(S (NP (PRP we)) (INTJ (UH uh)) (VP (VBD left)))', false],
  ['(NP (CD sixty) (INTJ (UH uh)) (CD six) (NNS crates))', true],
  [
    '(S (SBAR (IN if) (S (NP (PRP it)) (VP (VBZ rains)))) (INTJ (UH uh)) (NP (PRP we)) (VP (VBP stay)))',
    true,
  ],
  ['(NP (NP (NNS figs)) (INTJ (UH uh)) (NP (NNS pears)) (CC and) (NP (NNS plums)))', true],
  ['(VP (VB give) (NP (PRP him)) (INTJ (UH uh)) (NP (NNS plums)))', false],
  ['(NP (NN family) (INTJ (UH uh)) (NN member))', false],
])('the comma beside the filler in %s is kept: %s', (text, expected) => {
  const tree = readTree(text);
  const filler = leavesOf(tree).findIndex(({ word }) => word === 'uh');
  expect(callsForComma(tree, filler - 1, filler + 1)).toBe(expected);
});
