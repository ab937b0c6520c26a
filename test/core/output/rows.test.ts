import { expect, test } from '@jest/globals';
import { writeRows } from '../../../src/core/output/rows.js';

const written = (rows, format) => [...writeRows(rows, format, layout)].join('');
const layout = { columns: ['word', 'start', 'score'], tiers: { words: 'word', score: 'score' } } as const;
const row = (word, start, end, speaker = 'A') => ({
  speaker,
  word,
  start,
  end,
  score: start === null ? null : -0.5,
});
const intervals = (grid) =>
  [...grid.matchAll(/xmin = (\S+)\s+xmax = (\S+)\s+text = "(.+)"/g)].map((match) => match.slice(1).join(' '));

test('JSON Lines holds whole rows, and TSV the chosen columns with formulas kept as text', () => {
  const rows = [row('=sum', 1, 2), row('1998', null, null)];
  expect(written(rows, 'jsonl').split('\n')[0]).toBe(
    '{"speaker":"A","word":"=sum","start":1,"end":2,"score":-0.5}',
  );
  expect(written(rows, 'tsv')).toBe("word\tstart\tscore\n'=sum\t1\t-0.5\n1998\t\t\n");
});

test('a TextGrid keeps untimed words, in the gap between their neighbours or a second each', () => {
  const rows = [
    row('in', 0, 1),
    row('May', null, null),
    row('1998', null, null),
    row('we', 2, 3),
    row('left', null, null),
  ];
  expect(intervals(written(rows, 'textgrid'))).toEqual([
    '0 1 in',
    '1 1.5 May',
    '1.5 2 1998',
    '2 3 we',
    '3 4 left',
    '0 1 -0.5',
    '2 3 -0.5',
  ]);
});

test('speakers who overlap get their own tiers', () => {
  const grid = written([row('so', 0, 2), row('yes', 1, 1.5, 'B')], 'textgrid');
  expect(grid.match(/(?<=name = ").*(?=")/g)).toEqual(['A - words', 'A - score', 'B - words', 'B - score']);
  expect(intervals(grid)).toEqual(['0 2 so', '0 2 -0.5', '1 1.5 yes', '1 1.5 -0.5']);
});

test('a long table comes in pieces, with one header and every row', () => {
  const rows = Array.from({ length: 20_000 }, (_, index) => row('so', index, index + 1));
  const pieces = [...writeRows(rows, 'tsv', layout)];
  expect(pieces.length).toBeGreaterThan(1);
  expect(pieces.join('').match(/(?<=^\w+\t)\w+/gm)).toEqual([
    'start',
    ...rows.map(({ start }) => `${start}`),
  ]);
});
