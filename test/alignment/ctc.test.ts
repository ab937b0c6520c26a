import { expect, test } from '@jest/globals';
import { alignLetters, ANY_LETTER } from '../../src/alignment/ctc.js';
import { randomBelow, seededRandom } from '../../src/tensor/random.js';

const SYMBOLS = '_|abcdefghijklmnopqrstuvwxyz';

/** `heard` has the model's choice for each frame, with `_` for a blank. */
function align(heard: string, text: string) {
  const logProbabilities = new Float32Array(heard.length * SYMBOLS.length).fill(-12);
  [...heard].forEach(
    (symbol, frame) => (logProbabilities[frame * SYMBOLS.length + SYMBOLS.indexOf(symbol)] = 0),
  );
  const spellings = text
    .split(' ')
    .map((word) => [...word].map((letter) => (/\d/.test(letter) ? ANY_LETTER : SYMBOLS.indexOf(letter))));
  return alignLetters(
    { logProbabilities, symbolCount: SYMBOLS.length, blank: 0, separator: 1 },
    spellings,
  ).map((path) => path && [path.firstFrame, path.lastFrame]);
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
