import { expect, test } from '@jest/globals';
import { decimal, writeTables, type TableFormat } from '../../../src/evaluation/report/table.js';

const table = {
  title: 'Gains',
  recipe: 'my_own',
  columns: ['Word', 'Gain'],
  rows: [
    ['=1+1', decimal(-1.5)],
    ['<b>|', 20],
    ['\\x{5%}', null],
  ],
};
const lines = (format: TableFormat) => writeTables([table], format).trimEnd().split('\n');

test('as text, figures are flush right', () => {
  expect(lines('text')).toEqual([
    'Gains (recipe: my_own)',
    '  Word     Gain',
    '  =1+1    -1.50',
    '  <b>|       20',
    '  \\x{5%}      –',
  ]);
});

test('in CSV, a formula stays text and a negative figure stays a figure', () => {
  expect(lines('csv')).toEqual([
    'Word,Gain,Recipe',
    "'=1+1,-1.50,my_own",
    '<b>|,20,my_own',
    '\\x{5%},,my_own',
  ]);
});

test('in Markdown, tags and bars stay text', () => {
  expect(lines('markdown').slice(3, 6)).toEqual([
    '| ------- | ----: |',
    '| =1+1    | -1.50 |',
    '| \\<b\\>\\| |    20 |',
  ]);
});

test('in LaTeX, commands stay text', () => {
  expect(
    lines('latex')
      .slice(6)
      .map((line) => line.replace(/ +/g, ' ')),
  ).toEqual([
    '=1+1 & $-$1.50 \\\\',
    '\\textless{}b\\textgreater{}\\textbar{} & 20 \\\\',
    '\\textbackslash{}x\\{5\\%\\} & -- \\\\',
    '\\bottomrule',
    '\\end{tabular}',
    '\\caption{Gains (recipe: my\\_own)}',
    '\\end{table}',
  ]);
});

test('in LaTeX, a table too long for a page can break across pages', () => {
  const rows = Array.from({ length: 41 }, (_, row) => ['a', row]);
  const written = writeTables([{ ...table, rows }], 'latex').split('\n');
  expect([written[0], written[4]]).toEqual(['\\begin{longtable}{lr}', '\\endhead']);
  expect(written.filter((line) => line.startsWith('a '))).toHaveLength(41);
});

test('in LaTeX, two hyphens do not become a dash, nor a mark turn over', () => {
  expect(writeTables([{ ...table, title: '-- ?`' }], 'latex')).toContain(
    '\\caption{-{}- ?\\textasciigrave{} ',
  );
});
