import { expect, test } from '@jest/globals';
import {
  contourInputs,
  cueWidth,
  tokenInputs,
  type Feature,
} from '../../../src/core/model/features/features.js';
import { Vocabulary } from '../../../src/core/model/features/vocabulary.js';

const vocabulary = new Vocabulary({ words: ['', 'the', 'report'], milliseconds: [50, 100, 400] });
const token = (text: string, start: number | null = null, end: number | null = null) =>
  ({ text, start, end, punctuation: '', capitalised: false, otherWordsNext: null }) as const;

function cuesOf(feature: Feature, ...tokens: ReturnType<typeof token>[]) {
  const { data } = tokenInputs([{ tokens }], tokens.length, vocabulary, [feature]).cues;
  const width = cueWidth([feature]);
  return tokens.map((_, position) => [...data.slice(position * width, (position + 1) * width)]);
}
const flagged = (cues: number[]) => cues.flatMap((value, index) => (value === 1 ? [index] : []));

test('pauses fall in the bins of Tran et al., and beside an untimed word they are unknown rather than zero', () => {
  const cues = cuesOf(
    'pause',
    token('a', 0, 1),
    token('b', 1, 2),
    token('c', 2.15, 3),
    token('1998'),
    token('d', 4, 5),
  );
  expect(cues.map((each) => flagged(each.slice(8)))).toEqual([[0], [3], [6], [6], [6]]);
});

test('a duration is measured against the usual one and capped at 5, and one of no length is unknown', () => {
  const [usual, long, none] = cuesOf(
    'duration',
    token('report', 0, 0.4),
    token('the', 1, 9),
    token('the', 9, 9),
  );
  expect(usual).toEqual([1, 0, 0]);
  expect(long).toEqual([1, 2, Math.fround(Math.log(5))]);
  expect(none).toEqual([0, 0, 0]);
});

test('a word is flagged when it comes again, and when it begins a word nearby', () => {
  const cues = cuesOf('repeats', ...['the', 'rep', 'the', 'report'].map((text) => token(text)));
  expect(cues.map(flagged)).toEqual([[1], [11], [15], [25]]);
});

test('only a timed word within the recording is heard', () => {
  const frames = {
    startSeconds: 10,
    values: Float32Array.from({ length: 600 }, (_, index) => Math.floor(index / 6)),
  };
  const { heard, contours } = contourInputs(
    [{ tokens: [token('a', 10.4, 10.6), token('b'), token('c', 70, 71)], frames }],
    3,
  );
  expect([...heard.data]).toEqual([1, 0, 0]);
  expect([contours.data[0], contours.data[50], contours.data[99]]).toEqual([0, 50, 99]);
});

test('a word is read alike whether or not its accents are saved apart', () => {
  expect(vocabulary.typeOf('cafe\u0301')).toEqual(vocabulary.typeOf('caf\u00e9'));
});
