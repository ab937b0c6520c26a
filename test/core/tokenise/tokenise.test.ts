import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { countOtherWordsNext } from '../../../src/core/tokenise/turns.js';
import { tokenise, type TokeniseOptions } from '../../../src/core/tokenise/tokenise.js';

const tokensOf = (text: string, options?: TokeniseOptions) =>
  tokenise(
    text.split(' ').map((word) => ({ word })),
    options,
  );
const leaves = (text: string, options?: TokeniseOptions) =>
  tokensOf(text, options)
    .map(({ leaf }) => leaf)
    .join(' ');

describe('tokenise', () => {
  test.each([
    ["I can't, she's, shouldn't've", "i ca n't she 's should n't 've"],
    ['gonna cannot lemme', 'gon na can not lem me'],
    ["the kids' 'new toys' o'clock", "the kids ' new toys o'clock"],
    ['b-b-but wh-what I-I tha-that’s', "b- b- but wh- what i- i tha- that 's"],
    [
      'uh-huh re-read bye-bye co-coach t-test twenty-two',
      'uh-huh re-read bye-bye co-coach t-test twenty-two',
    ],
    ['D-dimer j-jones@mail.org A-A123 so-so ho:me', 'd-dimer j-jones@mail.org a-a123 so-so ho:me'],
    ["st-stop it's- b-but", "st- stop it 's- b- but"],
    ['$4.50, 20% 1,000 9:30 Dr. U.S.', '$ 4.50 20 % 1,000 9:30 dr. u.s.'],
    ['we—they well...no was-- rep-', 'we they well no was rep-'],
    ['(coughs) [door slams] <unk> ♪ fine ??? (see above)', 'fine see above'],
    ["do n't 's parents ' th- 'cause", "do n't 's parents ' th- 'cause"],
  ])('%s', (text, expected) => expect(leaves(text)).toBe(expected));

  test('capitals and typographic apostrophes make no difference to the model', () => {
    expect(tokensOf('I DON’T')).toEqual(tokensOf("i don't"));
  });

  test('the model reads one spelling of each sound', () => {
    expect(
      tokensOf('Umm erm %HESITATION mm-hmm OK wanna errr')
        .map(({ text }) => text)
        .join(' '),
    ).toBe('um um uh uh-huh okay want to uh');
  });

  test('initials and dashes are evidence for the model, which alone decides what is a filler', () => {
    const tokens = tokensOf('the ER, er, so — CEOs... I');
    expect(tokens.map(({ inCapitals }) => Number(inCapitals)).join('')).toBe('010010');
    expect(tokens.map(({ dashed }) => Number(dashed)).join('')).toBe('000110');
  });

  test('punctuation goes to the token before it, and an abbreviation ends no sentence', () => {
    const marks = tokensOf('Mr. Lee, well... it’s late! Right ?').map(({ punctuation }) => punctuation);
    expect(marks).toEqual(['', ',', ',', '', '', '.', '?']);
  });

  test('the leaves of a word share its time', () => {
    expect(tokenise([{ word: "it's", start: 0.5, end: 2 }])).toMatchObject([
      { leaf: 'it', start: 0.5, end: 1.5, wordIndex: 0, from: 0, to: 2 },
      { leaf: "'s", start: 1.5, end: 2, wordIndex: 0, from: 2, to: 4 },
    ]);
  });

  test('as is, each word is one leaf', () => {
    expect(leaves("Don't, b-b-but (coughs) ?", { asIs: true })).toBe("don't, b-b-but (coughs) ?");
    expect(leaves('-LRB- so -RRB-', { asIs: true })).toBe('( so )');
  });

  test('English rules are left out for another language', () => {
    expect(tokensOf("er gibt's", { english: false }).map(({ text }) => text)).toEqual(['er', "gibt's"]);
  });

  test('no letter or digit is lost, and no leaf is empty', async () => {
    const word = fc.string({ unit: fc.constantFrom(..."abnstİé1 '’-.,$%"), maxLength: 12 });
    const letters = (text: string) => text.replaceAll('İ', 'i').replace(/[^\p{L}\d]/gu, '');
    await fc.assert(
      fc.property(fc.array(word), (words) => {
        const tokens = tokenise(words.map((word) => ({ word })));
        expect(letters(tokens.map(({ leaf }) => leaf).join(''))).toBe(letters(words.join('')));
        expect(tokens.filter(({ leaf, text }) => !leaf || !text)).toEqual([]);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

test('other speakers’ words are counted between one start and the next', () => {
  const tokens = [0, 1, 5, null, 7].map((start) => ({ start }));
  expect(countOtherWordsNext(tokens, [2, 3, 9])).toEqual([0, 2, null, null, null]);
});
