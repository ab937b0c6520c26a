import { expect, test } from '@jest/globals';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { drawScalograms } from '../../src/prosody/draw-scalogram.js';
import { writeTextGrid } from '../../src/core/output/textgrid.js';
import { measureWordProsody } from '../../src/prosody/words.js';
import { readTranscript } from '../../src/core/documents/read.js';
import { speechtree } from '../support/command.js';
import { type Note, notes, recordingOf, toPcm, wavFile } from '../support/sound.js';
import { temporaryFolder } from '../support/temporary-folder.js';

const SPOKEN: [string, ...Note][] = [
  ['we', 0.2, 0.4, 125, 0.1],
  ['sold', 0.4, 0.65, 130, 0.12],
  ['the', 0.65, 0.8, 120, 0.08],
  ['BOAT', 0.8, 1.25, 190, 0.35],
  ['and', 1.75, 1.95, 118, 0.08],
  ['then', 1.95, 2.2, 122, 0.1],
  ['we', 2.2, 2.35, 120, 0.08],
  ['LEFT', 2.35, 2.8, 175, 0.3],
];
const words = SPOKEN.map(([word, start, end]) => ({ word, start, end }));
const sound = notes(
  3,
  SPOKEN.map(([, ...note]) => note),
);
const audio = recordingOf(sound);

test('long, loud, high words are prominent, and a pause and the end are boundaries', async () => {
  const { words: rows } = await measureWordProsody(words, { audio });
  expect(rows.filter(({ prominenceClass }) => prominenceClass! > 0).map(({ word }) => word)).toEqual([
    'BOAT',
    'LEFT',
  ]);
  expect(rows.filter(({ boundaryClass }) => boundaryClass === 2).map(({ word }) => word)).toEqual([
    'BOAT',
    'LEFT',
  ]);
  expect(rows).toMatchObject(words);
});

test('a word with no times, no length or no audio keeps its place, and nothing is NaN', async () => {
  const warnings: string[] = [];
  const odd = [
    ...words.toSpliced(1, 0, { word: "'ve", start: 0.4, end: 0.4 }, { word: '1998' } as never),
    { word: 'late', start: 70, end: 71 },
  ];
  const { words: rows } = await measureWordProsody(odd, { audio, onWarning: (text) => warnings.push(text) });
  expect(rows.map(({ word }) => word)).toEqual(odd.map(({ word }) => word));
  expect(
    rows.filter(({ prominence, boundary }) => !Number.isFinite(prominence) || !Number.isFinite(boundary)),
  ).toMatchObject([
    { word: '1998', prominence: null },
    { word: 'late', boundary: null },
  ]);
  expect(warnings).toEqual(['the recording ends at 3.0 s, so 1 word has no audio']);
});

test('one word alone can be measured', async () => {
  const { words: rows } = await measureWordProsody([words[3]], { audio });
  expect(rows).toMatchObject([{ word: 'BOAT', boundaryClass: 2 }]);
  expect(rows[0].prominence).not.toBeNaN();
});

test('a quiet passage is measured on the scale of the same speaker’s others', async () => {
  const later = SPOKEN.slice(0, 3).map(
    ([word, start, end, ...voice]) => [word, start + 5, end + 5, ...voice] as const,
  );
  const all = [...SPOKEN, ...later];
  const { words: rows, passages } = await measureWordProsody(
    all.map(([word, start, end]) => ({ word, start, end })),
    {
      audio: recordingOf(
        notes(
          6,
          all.map(([, ...note]) => note),
        ),
      ),
    },
  );
  expect(passages).toHaveLength(2);
  expect(rows.slice(-3).map(({ prominenceClass }) => prominenceClass)).toEqual([0, 0, 0]);
});

test('silence and an empty transcript are named as the cause', async () => {
  await expect(measureWordProsody(words, { audio: recordingOf(notes(3, [])) })).rejects.toThrow(
    'no voiced frames',
  );
  await expect(measureWordProsody([], { audio, file: 'a.jsonl' })).rejects.toThrow(
    'a.jsonl: there are no words',
  );
});

test('the scalogram shows every word once, as text', async () => {
  const { passages } = await measureWordProsody(words.with(0, { ...words[0], word: '<we&>' }), { audio });
  expect(drawScalograms(passages).match(/[^>]+(?=<title>)/g)).toEqual([
    '&lt;we&amp;&gt;',
    'sold',
    'the',
    'BOAT',
    'and',
    'then',
    'we',
    'LEFT',
  ]);
});

test("each speaker gets their own tier's phones, without silences", () => {
  const tier = (name: string, ...texts: string[]) => ({
    name,
    intervals: texts.map((text, start) => ({ start, end: start + 1, text })),
  });
  const tiers = [
    tier('A - words', '', 'we'),
    tier('A - phones', 'sil', 'W', ''),
    tier('B - words', 'I'),
    tier('B - phones', 'AY1'),
    tier('C - words', 'no'),
  ];
  expect(readTranscript(writeTextGrid(tiers)).phones).toEqual([
    { speaker: 'A', intervals: [{ start: 1, end: 2 }] },
    { speaker: 'B', intervals: [{ start: 0, end: 1 }] },
  ]);
});

test('the command reads a TextGrid and prints a row for each word', () => {
  const [grid, wav] = ['a.TextGrid', 'a.wav'].map((name) => join(temporaryFolder(), name));
  writeFileSync(
    grid,
    writeTextGrid([{ name: 'words', intervals: words.map((word) => ({ ...word, text: word.word })) }]),
  );
  writeFileSync(wav, wavFile(toPcm(sound)));
  const { stdout, stderr } = speechtree(['prosody', 'words', grid, '--audio', wav, '--format', 'jsonl']);
  expect(stderr).toBe('');
  expect(JSON.parse(stdout.split('\n')[3])).toMatchObject({
    word: 'BOAT',
    start: 0.8,
    end: 1.25,
    prominenceClass: 2,
  });
});
