import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { readRecording } from '../../../src/node/audio/read-recording.js';
import type { SpeechModel } from '../../../src/core/model/analysis.js';
import { clockTime } from '../../../src/core/output/drawing/clock-time.js';
import { type Decisions, Parser, toTranscript, writeEdited } from '../../../src/web/index.js';
import { muLawWav } from '../../../src/web/page/mu-law-wav.js';
import { noticeOf } from '../../../src/web/page/notice.js';
import { RowBuilder, toggled } from '../../../src/web/page/rows.js';
import { fakeModel } from '../../support/fake-model.js';

async function reviewOf(text: string, model = fakeModel) {
  const transcript = await toTranscript(text, { from: 'text' });
  const sentences = await new Parser(model).parse(transcript);
  const builder = new RowBuilder();
  return {
    rows: (decisions: Decisions) =>
      builder.rowsOf(transcript, sentences, decisions, ['reparandum', 'filler']),
    saved: (decisions: Decisions) => writeEdited(transcript, sentences, { decisions }),
  };
}

test('after any clicks, the words that are shown are the words that are saved', async () => {
  const word = fc.constantFrom(
    'Uh,',
    'um',
    'uh.',
    'we',
    'We,',
    'left.',
    'over',
    'b-b-but',
    '"it',
    'is?"',
    "don't",
    '[laughs]',
    '\n',
  );
  await fc.assert(
    fc.property(
      fc.array(word, { minLength: 1, maxLength: 14 }),
      fc.array(fc.nat()),
      async (words, clicks) => {
        const { rows, saved } = await reviewOf(`So ${words.join(' ')}`);
        let decisions: Decisions = new Map();
        const shown = () => rows(decisions).flatMap((row) => row.words);
        for (const click of clicks)
          decisions = toggled(decisions, shown()[click % shown().length], click % 3 === 0);
        expect(
          shown()
            .map(({ text }) => text)
            .join(' ')
            .match(/\S+/g),
        ).toEqual((await saved(decisions)).match(/\S+/g));
      },
    ),
    { seed: 1, numRuns: 150 },
  );
});

test('a reparandum and its editing term are put back together, and the filler between them is not', async () => {
  const model: SpeechModel = {
    ...fakeModel,
    analyse: async (sentences, options) =>
      (await fakeModel.analyse(sentences, options)).map((analysis, row) => ({
        ...analysis,
        edited: sentences[row].tokens.map(({ text }) => text === 'monday'),
        editingTerms: sentences[row].tokens.map(({ text }) => text === 'no' || text === 'wait'),
      })),
  };
  const { rows, saved } = await reviewOf('on monday uh no wait friday', model);
  expect(await saved(new Map())).toBe('on friday\n');
  expect(await saved(toggled(new Map(), rows(new Map())[0].words[4]))).toBe('on monday no wait friday\n');
});

test('a click makes a new row only for its own sentence', async () => {
  const { rows } = await reviewOf('We um left. They uh stayed.');
  const before = rows(new Map());
  expect(rows(new Map([[1, false]])).map((row, at) => row === before[at])).toEqual([false, true]);
});

test('a message that names a flag gets a control in its place', () => {
  expect(
    noticeOf('a.TextGrid: several tiers could hold the words; choose by name or number with --tier: 1 "ORT"'),
  ).toMatchObject({
    text: 'a.TextGrid: several tiers could hold the words; choose by name or number: 1 "ORT"',
    remedy: { option: 'tier', isTyped: true },
  });
  expect(noticeOf('remove the text before the JSON, or use --from text')).toMatchObject({
    text: 'remove the text before the JSON',
    remedy: { option: 'from', value: 'text', label: 'Read it as text' },
  });
});

test('times are written as on a clock', () => {
  expect([clockTime(0), clockTime(59.99), clockTime(2309.5, 1), clockTime(3661)]).toEqual([
    '0:00',
    '0:59',
    '38:29.5',
    '1:01:01',
  ]);
});

test('the service reads back a compressed recording within the steps of µ-law', async () => {
  const samples = Int16Array.from({ length: 2000 }, (_, at) => 32_000 * Math.sin(at / 7) * (at / 2000) ** 3);
  const [read] = (await readRecording(muLawWav(samples))).channels;
  expect(read.length).toBe(2000);
  expect(
    samples.filter((sample, at) => Math.abs(read[at] - sample) > 8 + Math.abs(sample) / 30),
  ).toHaveLength(0);
});
