import { expect, test } from '@jest/globals';
import { readTranscript } from '../../../src/core/documents/read.js';
import { Parser } from '../../../src/node/parser.js';
import { findQuestions } from '../../../src/prosody/questions.js';
import { measureWordProsody } from '../../../src/prosody/words.js';
import { fakeModel } from '../../support/fake-model.js';
import { type Note, notes, recordingOf } from '../../support/sound.js';

const parser = new Parser(fakeModel);
/** The filler is the longest, loudest and highest sound. "over" ends the first sentence with a rise, and no pause. */
const SPOKEN: [string, ...Note[]][] = [
  ['um', [0.1, 1, 200, 0.4]],
  ['we', [1, 1.2, 125, 0.1]],
  ['we', [1.4, 1.6, 125, 0.1]],
  ['<sold>', [1.6, 1.85, 130, 0.12]],
  ['BOATS', [1.85, 2.3, 180, 0.35]],
  ['all', [2.3, 2.45, 120, 0.08]],
  ['over', [2.45, 2.65, 120, 0.1], [2.65, 2.8, 160, 0.1]],
  ['and', [2.8, 3, 118, 0.08]],
  ['left', [3, 3.2, 120, 0.2], [3.2, 3.4, 100, 0.2]],
];
const words = SPOKEN.map(([word, ...played]) => ({ word, start: played[0][0], end: played.at(-1)![1] }));
const audio = recordingOf(
  notes(
    3.6,
    SPOKEN.flatMap(([, ...played]) => played),
  ),
);
const options = { audio, prosody: true };

test('each word has its prosody, a filler counts as a pause, and a sentence ends in a boundary tone', async () => {
  const found = (await parser.parse(words, options)).flatMap((sentence) => sentence.words);
  expect(found.toSorted((a, b) => b.prominence! - a.prominence!)[0]).toMatchObject({
    word: 'BOATS',
    prominenceClass: 2,
    tone: 'H*',
  });
  expect(found[0]).toMatchObject({ word: 'um', prominence: 0, tone: 'unstressed' });
  expect([found[1].pause, found[6].tone, found[8].tone, found[8].boundaryClass]).toEqual([
    0.2,
    'LH%',
    'LL%',
    2,
  ]);
});

test('nothing else changes, and without the option there is no prosody', async () => {
  const plain = await parser.parse(words, { audio });
  expect(await parser.parse(words, options)).toMatchObject(plain);
  expect(plain[0].words[0]).not.toHaveProperty('prominence');
  await expect(parser.parse(words, { prosody: true })).rejects.toThrow('it needs the audio');
});

test('the single tools give the same measures and the same sentences', async () => {
  const expected = (await parser.parse(words, options)).flatMap((sentence, at) =>
    sentence.words.map(({ prominence, boundary, tone, pause }) => ({
      sentence: at + 1,
      prominence,
      boundary,
      tone,
      pause,
    })),
  );
  expect((await measureWordProsody(words, { audio, parser })).words).toMatchObject(expected);
  expect(await findQuestions(words, { audio, parser })).toMatchObject([
    { sentence: 1, end: 2.8 },
    { sentence: 2, text: 'and left' },
  ]);
});

test('in another language, sentences end at pauses and "um" is a word', async () => {
  const { words: rows } = await measureWordProsody({ language: 'de', stretches: [{ words }] }, { audio });
  expect([rows[0].prominenceClass, rows.at(-1)!.sentence]).toEqual([2, 1]);
});

test('TSV has the measures and the type of each repair', async () => {
  const rows = (await parser.format(words, { ...options, format: 'tsv' }))
    .split('\n')
    .map((row) => row.split('\t').slice(-7));
  expect(rows[0].join(' ')).toBe('repairType prominence boundary prominenceClass boundaryClass tone pause');
  expect([rows[2][0], rows[2][6], rows[7][5]]).toEqual(['word repetition', '0.2', 'LH%']);
});

test.each(['textgrid', 'elan'] as const)(
  '%s has tiers of words, trees, repair types and tones',
  async (format) => {
    const text = await parser.format(words, { ...options, format });
    const tier = (name: string) =>
      readTranscript(text, { tier: name }).stretches.flatMap((stretch) => stretch.words);
    expect(tier('words')).toMatchObject(words);
    expect(tier('tones')[6]).toMatchObject({ word: 'LH%', start: 2.45, end: 2.8 });
    expect([tier('trees')[0].word, tier('repair types')[0].word]).toEqual(['(TOP', 'word']);
    expect(Number(tier('prominence')[4].word)).toBeGreaterThan(1.2);
  },
);

test('the drawing has tree, words, pauses, pitch and prominence, with each leaf over its own time', async () => {
  const svg = await parser.format(words, { ...options, format: 'svg' });
  for (const part of ['>EDITED<', '&lt;sold&gt;', '>0.20 s<', 'class="pitch"', '>LH%<'])
    expect(svg).toContain(part);
  const [left, width] = /<rect x="([\d.]+)" y="\d+" width="([\d.]+)"[^>]*><title>BOATS/
    .exec(svg)!
    .slice(1)
    .map(Number);
  expect(Number(/<text x="([\d.]+)"[^>]*>boats</.exec(svg)![1])).toBeCloseTo(left + width / 2, -0.5);
  expect(svg).not.toMatch(/NaN|undefined/);
});
