import { expect, test } from '@jest/globals';
import { drawTreeRowsSvg, drawTreeSvg } from '../../../src/core/output/drawing/tree-svg.js';
import { drawTreeText } from '../../../src/core/output/drawing/tree-text.js';
import { readTree } from '../../../src/core/tree/brackets.js';

const tree = readTree('(TOP (S (EDITED (PRP we)) (NP (PRP I)) (VP (VBD saw) (NP (NN 雨雲)))))');

test('a tree is drawn from the top down, lined up under wide characters too', () => {
  expect(drawTreeText(tree, { marked: new Set([2]) }).split('\n')).toMatchInlineSnapshot(`
   [
     "           S",
     "   ┌──────┬┴──────┐",
     " EDITED  *NP*     VP",
     "   │      │    ┌──┴─┐",
     "   │      │    │    NP",
     "   │      │    │    │",
     "  PRP    PRP  VBD   NN",
     "   we     I   saw  雨雲",
   ]
  `);
});

test('a tree that is too wide for the terminal becomes an outline', () => {
  expect(drawTreeText(tree, { width: 20 }).split('\n')).toEqual([
    'S',
    '├ EDITED  we/PRP',
    '├ NP  I/PRP',
    '└ VP',
    '  ├ saw/VBD',
    '  └ NP  雨雲/NN',
  ]);
});

test('a pause is shown between timed words, but not across an untimed one', () => {
  const times = [{ start: 1, end: 1.2 }, { start: 1.65, end: 1.8 }, {}, { start: 2.5, end: 3 }];
  expect(drawTreeSvg({ tree, times }).match(/[\d.]+ s(?=<)/g)).toEqual(['0.45 s', '3.0 s']);
});

test('words of no length and trees with no words can be drawn', () => {
  expect(drawTreeSvg({ tree, times: [{ start: 3.5, end: 3.5 }] })).not.toMatch(/NaN|Infinity/);
  expect(drawTreeSvg({ tree: { label: 'TOP', children: [] } })).toContain('>TOP<');
});

test('markup and terminal codes in words stay text', () => {
  const odd = readTree('(<b> (X <script>&) (X \u001b[2J))');
  const svg = drawTreeSvg({ tree: odd, title: '"<i>' });
  expect(svg).toContain('>&lt;script&gt;&amp;<');
  expect(svg).not.toMatch(/<(script|b|i)>/);
  expect(svg + drawTreeText(odd)).not.toContain('\u001b');
});

test('a tree that is too wide is drawn in rows, with each word once and its cut phrases marked', () => {
  const rows = drawTreeRowsSvg({ tree, maxWidth: 140, marked: new Set([4]) });
  const labels = (svg: string) =>
    [...svg.matchAll(/data-(?:phrase|leaf)="(\d)"[^>]*>([^<]*)/g)].map(([, at, text]) => `${at} ${text}`);
  expect(rows.map(labels)).toEqual([
    ['0 S…', '1 EDITED', '2 NP', '0 we', '1 I'],
    ['0 …S', '3 VP', '4 NP', '2 saw', '3 雨雲'],
  ]);
  expect(rows.map((svg) => svg.includes('data-mark="4"'))).toEqual([false, true]);
});
