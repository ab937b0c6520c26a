import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { readTiers } from '../../../src/core/documents/formats/textgrid-tiers.js';
import { outline, read } from '../../support/transcripts.js';

const quote = (text: string) => `"${text.replaceAll('"', '""')}"`;

/** Label i of each tier lasts from i to i + 1. */
function grid(tiers: [name: string, labels: string[]][], layout: 'long' | 'short' | 'elan' = 'long') {
  const key = (name: string) => (layout === 'short' ? '' : `    ${name} `);
  const item = (name: string, i: number) =>
    ({ long: `${name} [${i + 1}]:\n`, elan: `${name}[${i + 1}]\n`, short: '' })[layout];
  const span = (from: number, to: number) => `${key('xmin =')}${from}\n${key('xmax =')}${to}\n`;
  const body = tiers.map(
    ([name, labels], t) =>
      `${item('item', t)}${key('class =')}"IntervalTier"\n${key('name =')}${quote(name)}\n${span(0, 9)}${key('intervals: size =')}${labels.length}\n` +
      labels
        .map((label, i) => `${item('intervals', i)}${span(i, i + 1)}${key('text =')}${quote(label)}\n`)
        .join(''),
  );
  return `File type = "ooTextFile"\nObject class = "TextGrid"\n\n${span(0, 9)}${key('tiers?')}<exists>\n${key('size =')}${tiers.length}\n${key('item []:\n')}${body.join('')}`;
}

describe('TextGrid', () => {
  test.each(['long', 'short', 'elan'] as const)('reads the %s layout, with any line ends', (layout) => {
    const text = grid(
      [
        ['phones', ['w']],
        ['My Words', ['we', '', 'sp', '"left"']],
      ],
      layout,
    );
    for (const end of ['\n', '\r\n', '\r'])
      expect(outline(text.replaceAll('\n', end))).toEqual(['we@0-1 "left"@3-4']);
  });

  test('reads back any labels', async () => {
    const label = fc.oneof(fc.string(), fc.constantFrom('IntervalTier', '1\n"2"', '! <exists>'));
    const tiers = fc.array(fc.tuple(label, fc.array(label, { maxLength: 150, size: 'max' })), {
      maxLength: 3,
    });
    const property = fc.property(tiers, fc.constantFrom('long', 'short', 'elan'), (given, layout) => {
      expect(
        readTiers(grid(given, layout)).map(({ name, labels }) => [name, labels.map(({ text }) => text)]),
      ).toEqual(given);
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });

  test('reads point tiers, comments, decimal commas and negative zero', () => {
    const text =
      '"ooTextFile short" "TextGrid" 0 1 <exists> 2 ! 2 "tiers"\n"TextTier" "words" 0 1 1 0.5 "H*" "IntervalTier" "x" 0 1 1 -0 2,5e-1 "hi"';
    expect(read(text).stretches[0].words).toMatchObject([{ word: 'hi', start: 0, end: 0.25 }]);
    expect(readTiers(text)[0]).toMatchObject({
      kind: 'point',
      name: 'words',
      labels: [{ start: 0.5, end: 0.5, text: 'H*' }],
    });
  });

  test('keeps every word of a label with two lines or a whole phrase', () => {
    expect(outline(grid([['words', ['in', 'New\nYork', 'we', 'met']]]))).toEqual([
      'in@0-1 New@1- York@-2 we@2-3 met@3-4',
    ]);
    expect(read(grid([['Ann', ['we left early', '']]])).stretches).toMatchObject([
      { start: 0, end: 1, words: [{ word: 'we' }, { word: 'left' }, { word: 'early' }] },
    ]);
  });

  test('lists the tiers when none is clearly the words, and takes a name or a number', () => {
    const text = grid([
      ['words', ['a']],
      ['words', ['b']],
      ['notes', ['c']],
    ]);
    expect(() => read(text)).toThrow(
      'call: no clear word tier; choose by name or number with --tier: 1 "words", 2 "words", 3 "notes"',
    );
    expect(() => read(text, { tier: 'words' })).toThrow('2 tiers are called "words"');
    expect(() => read(text, { tier: 'x' })).toThrow('no interval tier is called "x"');
    expect(outline(text, { tier: '2' })).toEqual(['b@0-1']);
    expect(outline(text, { tier: 'Notes' })).toEqual(['c@0-1']);
  });

  test('puts one tier for each speaker into time order', () => {
    const expected = ['A: so@0-1', 'B: yes@1-2', 'A: anyway@2-3'];
    expect(
      outline(
        grid([
          ['A - words', ['so', '', 'anyway']],
          ['B - words', ['', 'yes']],
        ]),
      ),
    ).toEqual(expected);
    expect(
      outline(
        grid([
          ['A', ['so', '', 'anyway']],
          ['B', ['', 'yes']],
        ]),
        { tier: 'A,B' },
      ),
    ).toEqual(expected);
  });

  test('names the place where a file is broken', () => {
    const text = grid([['words', ['a', 'b']]], 'short');
    expect(() => read(text.replace('1\n2\n"b"\n', ''))).toThrow(
      'call: line 8: tier "words" declares 2 labels but has 1',
    );
    expect(() => read(text.replace('"b"\n', ''))).toThrow('call: line 17: the TextGrid is cut short');
    expect(() => read(text.replace('"b"', '"5" tall"'))).toThrow('call: line 18: unexpected');
  });
});
