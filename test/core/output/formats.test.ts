import { describe, expect, test } from '@jest/globals';
import type { RenderOptions } from '../../../src/core/output/renderer.js';
import { writeTextGrid } from '../../../src/core/output/textgrid.js';
import { tsvLine } from '../../../src/core/output/tsv.js';
import { readTranscript } from '../../../src/core/documents/read.js';
import { fakeModel } from '../../support/fake-model.js';
import { localRenderer } from '../../../src/node/renderer.js';

const renderer = localRenderer(fakeModel);

async function render(input: string, format: RenderOptions['format'], options: Partial<RenderOptions> = {}) {
  let text = '';
  for await (const piece of renderer.render([readTranscript(input)], { format, ...options })) text += piece;
  return text;
}

const line = (speaker: string, start: number, text: string) =>
  `${JSON.stringify({ speaker, words: text.split(' ').map((word, at) => ({ word, start: start + at, end: start + at + 0.5 })) })}\n`;
const call = line('A', 0, 'We, uh, we') + line('B', 2.5, 'Right.') + line('A', 3, 'didn’t.');

describe('parse', () => {
  test('tree and linear', async () => {
    expect(await render(call, 'tree')).toBe(
      "(TOP (S (EDITED (NN we)) (UH uh) (NN we) (NN did) (NN n't)))\n(TOP (S (NN right)))\n",
    );
    expect(await render(call, 'linear')).toBe('(S (EDITED XX ) XX XX XX XX )\n(S XX )\n');
  });

  test('jsonl names the file when asked', async () => {
    expect(JSON.parse(await render('yes', 'jsonl', { source: 'a.txt' }))).toMatchObject({
      file: 'a.txt',
      clean: 'yes',
    });
  });

  test('tsv has a row for each word', async () => {
    expect((await render(call, 'tsv')).replaceAll('\t', '|').split('\n')).toEqual([
      'sentence|speaker|index|word|start|end|disfluency|probability|clean|repair|question|leaves|tags|brackets|repairType',
      '1|A|0|We,|0|0.5|reparandum|0.9||interrupted|false|we|NN|(TOP(S(EDITED*)|word repetition',
      '1|A|1|uh,|1|1.5|filler|0.9|||false|uh|UH|*|',
      '1|A|2|we|2|2.5||0.1|We|repair|false|we|NN|*|',
      "1|A|4|didn’t.|3|3.5||0.1|didn’t.||false|did n't|NN NN|**))|",
      '2|B|3|Right.|2.5|3||0.1|Right.||false|right|NN|(TOP(S*))|',
      '',
    ]);
  });

  test('a TextGrid has tiers for each speaker, which read back', async () => {
    const grid = await render(call, 'textgrid');
    const tier = (tier: string) => readTranscript(grid, { tier }).stretches.flatMap(({ words }) => words);
    expect(tier('A - disfluencies')).toMatchObject([
      { word: 'reparandum', start: 0, end: 0.5 },
      { word: 'filler', start: 1, end: 1.5 },
    ]);
    expect(tier('B - words')).toMatchObject([{ word: 'Right.', start: 2.5, end: 3 }]);
    expect(grid).toMatch(/xmin = 0\s+xmax = 3.5\s+text = "We, uh, we didn’t."/);
    expect(grid).toMatch(/number = 0.5\s+mark = "repair"/);
  });

  test('drawings show the words as text', async () => {
    expect(await render(call, 'pretty')).toMatch(
      /^\[0.00-3.50 s\] A: We, uh, we didn’t\.\n.*EDITED.*\nclean: We didn’t\.\n/s,
    );
    expect(await render('a<script>b', 'svg')).not.toContain('<script>');
  });
});

describe('clean', () => {
  test('text keeps the lines of the input', async () => {
    expect(await render(call, 'text')).toBe('A: We\nB: Right.\nA: didn’t.\n');
    expect(await render(call, 'text', { speakers: false })).toBe('We\nRight.\ndidn’t.\n');
    expect(await render('\nuh\nso so it goes\n\n', 'text')).toBe('\n\nso it goes\n\n');
  });

  test('subtitles keep their times, and a cue with nothing left goes', async () => {
    const cue = (number: number, second: number, text: string) =>
      `${number}\n01:00:0${second},250 --> 01:00:0${second + 1},000\n${text}\n\n`;
    const input = cue(1, 1, 'Um,') + cue(2, 2, 'we sold the') + cue(3, 3, 'the R&D unit.');
    expect(await render(input, 'srt')).toBe(cue(2, 2, 'We sold') + cue(3, 3, 'the R&D unit.'));
    expect(await render(input, 'vtt')).toContain('\n\n01:00:03.250 --> 01:00:04.000\nthe R&amp;D unit.\n');
  });

  test('a cue keeps its two lines', async () => {
    const cue = (text: string) => `1\n00:00:01,000 --> 00:00:03,000\n${text}\n\n`;
    expect(await render(cue('We sold, uh,\nthe unit.'), 'srt')).toBe(cue('We sold\nthe unit.'));
  });

  test('a long turn is cut into cues at sentence ends and after seven seconds', async () => {
    expect(await render(line('A', 0, 'Yes. a b c d e f g h i'), 'vtt')).toBe(
      'WEBVTT\n\n00:00:00.000 --> 00:00:00.500\n<v A>Yes.\n\n00:00:01.000 --> 00:00:07.500\n<v A>a b c d e f g\n\n00:00:08.000 --> 00:00:09.500\n<v A>h i\n',
    );
  });

  test('a long segment is cut too, though its words have no times of their own', async () => {
    const segment = JSON.stringify({ start: 0, end: 12, words: ['one', 'two', 'six', 'ten'] });
    expect(await render(segment, 'vtt')).toBe(
      'WEBVTT\n\n00:00:00.000 --> 00:00:06.000\none two\n\n00:00:06.000 --> 00:00:12.000\nsix ten\n',
    );
  });

  test('a word that was stretched over a long silence is shown for its last seven seconds', async () => {
    const stretched = JSON.stringify({ words: [{ word: 'Hi.', start: 0, end: 13 }] });
    expect(await render(stretched, 'vtt')).toBe('WEBVTT\n\n00:00:06.000 --> 00:00:13.000\nHi.\n');
  });

  test('subtitles are refused without times', async () => {
    await expect(render('yes', 'srt', { file: 'a.txt' })).rejects.toThrow('a.txt: subtitles need times');
  });
});

test('a TextGrid keeps labels that overlap or have no length', () => {
  const intervals = [
    { start: 1, end: 1, text: 'a' },
    { start: 1, end: 3, text: '"b"' },
    { start: 2, end: 4, text: 'c' },
  ];
  expect(readTranscript(writeTextGrid([{ name: 'words', intervals }])).stretches[0].words).toMatchObject([
    { word: 'a', start: 1, end: 1.001 },
    { word: '"b"', start: 1.001, end: 2 },
    { word: 'c', start: 2, end: 4 },
  ]);
});

test('a spreadsheet takes every TSV cell for text', () => {
  expect(tsvLine(['=1+1', 'a\tb', '"c', -1, null])).toBe(`'=1+1\ta b\t"""c"\t-1\t\n`);
});
