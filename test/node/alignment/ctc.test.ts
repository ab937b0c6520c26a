import { expect, test } from '@jest/globals';
import { ANY_LETTER } from '../../../src/node/alignment/ctc.js';
import { findWords } from '../../../src/node/alignment/find-words.js';
import { randomBelow, seededRandom } from '../../../src/core/tensor/random.js';

const SYMBOLS = '_|abcdefghijklmnopqrstuvwxyz';

/** `heard` has the model's choice for each frame, with `_` for a blank. */
function align(heard: string, text: string) {
  const logProbabilities = new Float32Array(heard.length * SYMBOLS.length).fill(-20);
  [...heard].forEach(
    (symbol, frame) => (logProbabilities[frame * SYMBOLS.length + SYMBOLS.indexOf(symbol)] = 0),
  );
  const spellings = text
    .split(' ')
    .map((word) => [...word].map((letter) => (/\d/.test(letter) ? ANY_LETTER : SYMBOLS.indexOf(letter))));
  return findWords({ logProbabilities, symbolCount: SYMBOLS.length, blank: 0, separator: 1 }, spellings).map(
    (path) => path && [path.firstFrame, path.lastFrame],
  );
}

const random = seededRandom(1);
const randomWords = (count: number) =>
  Array.from({ length: count }, () =>
    [2, 8, 14, 20].map((first) => SYMBOLS[first + randomBelow(6, random)]).join(''),
  );
/** Ten frames a word. */
const spoken = (words: string[]) => words.map((word) => `${[...word].join('_')}_|_`).join('');

test('each word runs from its first letter to its last', () => {
  expect(align('__s_oo|___we_l_l__', 'so well')).toEqual([
    [2, 5],
    [10, 15],
  ]);
});

test('a misheard word and a numeral get the sound between their neighbours', () => {
  expect(align('so|_u_m_|in|t_e_n_|days', 'so uh in 10 days')).toEqual([
    [0, 1],
    [4, expect.any(Number)],
    [9, 10],
    [12, 16],
    [19, 22],
  ]);
});

test('speech that the text leaves out is passed over', () => {
  const words = randomWords(60);
  expect(align(spoken(words), words.slice(40, 50).join(' '))[0]).toEqual([400, 406]);
});

test('text that is not spoken is left out, in the middle and after the end', () => {
  const words = randomWords(150);
  const paths = align(spoken([...words.slice(0, 30), ...words.slice(80, 120)]), words.join(' '));
  expect([paths[29], paths[80], paths[119]]).toEqual([
    [290, 296],
    [300, 306],
    [690, 696],
  ]);
  expect([...paths.slice(30, 80), ...paths.slice(120)].filter(Boolean)).toEqual([]);
});

test('a long recording that repeats itself stays in step to its end', () => {
  const words = Array(30).fill(randomWords(20)).flat();
  expect(align(spoken(words), words.join(' '))).toEqual(
    words.map((_, index) => [index * 10, index * 10 + 6]),
  );
});

test('no frames, no words', () => {
  expect(align('', 'so well')).toEqual([null, null]);
});

test('words that the model cannot make out are placed in the gap that they leave', () => {
  const words = randomWords(30);
  const paths = align(
    spoken(words.slice(0, 10)) + '_'.repeat(100) + spoken(words.slice(20)),
    words.join(' '),
  );
  expect(paths.slice(10, 20).every((path) => path && path[0] > 96 && path[1] < 200)).toBe(true);
  expect(paths[20]).toEqual([200, 206]);
});

test('other words are not found, though they share letters with what is heard', () => {
  const paths = align(spoken(randomWords(60)), randomWords(20).join(' '));
  expect(paths.filter(Boolean).length).toBeLessThan(5);
});
